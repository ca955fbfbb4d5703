//! The command line's help, in the forms that shells and `man` read.

use std::path::Path;

use anyhow::{Result, anyhow};
use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::printer::print_bytes;

const MORE: &str = "The whole manual is in /usr/share/doc/cyclorama, or in the tarball's share/doc/cyclorama. \
    Installers begin with docs/install.md, instructors with docs/console.md, and authors with docs/tutorial.md.";

/// Completions would offer the hidden commands, which are for the program's own child processes.
fn for_users() -> clap::Command {
    let whole = Arguments::command();
    let shown = whole.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    clap::Command::new(env!("CARGO_PKG_NAME"))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .subcommand_required(true)
        .subcommands(shown)
}

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut for_users(), env!("CARGO_PKG_NAME"), &mut script);
    print_bytes(&script).map(drop)
}

pub fn manual(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(for_users().after_long_help(MORE), folder))
        .map_err(|cause| anyhow!("cannot write to {}: {cause}", folder.display()))
}
