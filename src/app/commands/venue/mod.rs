//! An installer's commands.

mod draft;
mod import;
pub(super) mod installation;
mod pan;
mod readings;
mod sound_check;
mod test;

use anyhow::Result;
use clap::{Args, Subcommand};

#[derive(Args)]
#[command(mut_subcommands = |command: clap::Command| command.allow_negative_numbers(true))]
pub struct VenueOptions {
    #[command(subcommand)]
    command: VenueCommand,
}

#[derive(Subcommand)]
enum VenueCommand {
    /// Make a venue from another program's projector calibration or loudspeaker layout
    Import(import::ImportOptions),
    /// Print each output channel's gain for a direction
    Pan(pan::PanOptions),
    /// Show test patterns, walk a sound round the loudspeakers, and adjust the venue from a browser
    Test(test::TestOptions),
}

pub fn venue(options: &VenueOptions) -> Result<()> {
    match &options.command {
        VenueCommand::Import(options) => import::import(options),
        VenueCommand::Pan(options) => pan::pan(options),
        VenueCommand::Test(options) => test::test(options),
    }
}
