//! Completion scripts and man pages, both made from the definition that `--help` prints.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(clap::Args)]
pub struct Pages {
    /// Gets one page for the command, and one for each subcommand
    folder: PathBuf,
}

pub fn completions(Completions { shell }: Completions, mut command: clap::Command) -> anyhow::Result<()> {
    // The generator panics if its output is closed.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "cardioid", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

pub fn pages(Pages { folder }: Pages, command: clap::Command) -> anyhow::Result<()> {
    std::fs::create_dir_all(&folder)
        .and_then(|()| clap_mangen::generate_to(command, &folder))
        .with_context(|| format!("cannot write to {}", folder.display()))
}
