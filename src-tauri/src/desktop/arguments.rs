//! The app's command line.

use std::ffi::OsString;

/// A Mandelbrot and Julia explorer. For pictures and videos without a window, see `cardioid --help`.
#[derive(clap::Parser)]
#[command(name = "cardioid-app", version)]
pub struct Arguments {
    /// A location, picture or palette to open, or a link. Several go into the gallery.
    #[arg(value_name = "FILE_OR_LINK")]
    pub sources: Vec<OsString>,
    /// Writes ui/backend/bindings.ts in the checkout that this was built from
    #[cfg(checkout)]
    #[arg(long)]
    pub write_bindings: bool,
}
