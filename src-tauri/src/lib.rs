//! The shell: thin typed commands, the window and platform glue.
