//! The `cyclorama` program: commands, threads and wiring. It holds no rule of any exercise.

mod archive;
mod arguments;
mod behaviour;
mod commands;
mod content;
mod host;
mod live;
mod meaning;
mod memory;
mod monitor;
mod people;
mod phonemes;
mod photographer;
mod play;
mod printer;
mod recordings;
mod set;
mod threads;
mod transcript;
mod workers;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use arguments::{Arguments, Command};

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    start_logging();
    let outcome = match arguments.command {
        Command::Run(options) => commands::run(&options),
        Command::Play(options) => play::play(&options),
        Command::Understand(options) => commands::understand(&options),
        Command::New { name } => commands::new(&name),
        Command::Check(options) => commands::check(&options),
        Command::Explore(options) => commands::explore(&options),
        Command::Schema(options) => commands::schema(&options),
        Command::Bml(options) => commands::bml(&options),
        Command::Review(options) => commands::review(&options),
        Command::Export(options) => commands::export(&options),
        Command::Replay { recording } => commands::replay(&recording),
        Command::Sheets(options) => commands::sheets(&options),
        Command::Preview(options) => commands::preview(&options),
        Command::Venue(options) => commands::venue(&options),
        Command::Benchmark(options) => commands::benchmark(&options),
        Command::Api => commands::api(),
        Command::Fetch(options) => commands::fetch(&options),
        Command::Doctor(options) => commands::doctor(&options),
        Command::Soak(options) => commands::soak(&options),
        Command::Completions { shell } => commands::completions(shell),
        Command::Manual { folder } => commands::manual(&folder),
        Command::SpeechWorker => speech::run_worker(),
        Command::WindowWorker => live::serve_windows(),
        Command::MonitorWorker => monitor::serve(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(std::io::stderr(), "error: {error}").ok();
            ExitCode::FAILURE
        }
    }
}

/// Other people's libraries are only heard from when they fail.
fn start_logging() {
    let levels = Targets::new().with_default(Level::ERROR).with_target("cyclorama", Level::INFO);
    let lines = tracing_subscriber::fmt::layer().without_time().with_target(false).log_internal_errors(false);
    tracing_subscriber::registry().with(lines.with_writer(std::io::stderr)).with(levels).init();
}
