//! Endurance, judged from outside: the real program runs as a child, and is reached only as consoles reach it.

mod consoles;
mod gauge;
mod report;
mod room;
mod turn;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use protocol::Time;
use runner::Runner;
use runner::explore::Explorer;
use signal_hook::consts::{SIGINT, SIGTERM};

use self::room::Room;
use self::turn::{Tally, Turn};
use super::check::scripts_for;
use crate::arguments::speed;
use crate::content::{LoadedScenario, LoadedVenue, default_scenario, offered_scenarios};
use crate::printer::print_line;

const CONSOLES: u64 = 3;
/// A trainee goes its own way for this long, and then tries to finish for as long again.
const PATIENCE: Time = Time::from_secs(300);

#[derive(Args)]
pub struct SoakOptions {
    /// Built-in names, and at most one folder, taken in turn [default: all built-in ones but the practice scene, or with --minutes the default one]
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    /// A built-in name, or a venue file
    #[arg(long, default_value = "headless")]
    venue: PathBuf,
    /// How many exercises
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Go on for this long, in place of a number of exercises
    #[arg(long, value_name = "N", conflicts_with = "runs", value_parser = clap::value_parser!(u32).range(1..))]
    minutes: Option<u32>,
    /// Seconds of exercise time in each real second [default: 1 with --minutes, and otherwise 200]
    #[arg(long, value_name = "N", value_parser = speed)]
    speed: Option<f64>,
    /// That of the first trainee
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Let the consoles ask for the live picture and sound too
    #[arg(long)]
    watch: bool,
    /// A new folder in which to keep the samples, the log and the recordings [default: keep them only on a failure]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

pub fn soak(options: &SoakOptions) -> Result<()> {
    LoadedVenue::find(&options.venue)?;
    let paths = match (options.scenarios.is_empty(), options.minutes) {
        (true, None) => offered_scenarios().map(Into::into).collect(),
        // In real time each quarter would have another scenario, and a larger one would pass for a leak.
        (true, Some(_)) => vec![default_scenario().into()],
        (false, _) => options.scenarios.clone(),
    };
    let scenarios: Vec<_> = paths.iter().map(|path| LoadedScenario::find(path, None)).collect::<Result<_>>()?;
    // The console also offers the one that `run` names.
    let own: Vec<_> = paths.iter().filter(|path| !offered_scenarios().any(|name| path.as_os_str() == name)).collect();
    ensure!(own.len() < 2, "a soak takes one scenario's folder at most, beside built-in ones");
    let folder = match &options.out {
        Some(folder) if folder.exists() => bail!("{} is there already; name a new folder", folder.display()),
        Some(folder) => std::fs::create_dir(folder)
            .map(|()| folder.clone())
            .map_err(|cause| anyhow!("cannot make {}: {cause}", folder.display()))?,
        None => tempfile::Builder::new().prefix("cyclorama-soak-").tempdir()?.keep(),
    };
    let speed = options.speed.unwrap_or(if options.minutes.is_some() { 1.0 } else { 200.0 });
    let outcome = Room::open(own.first().copied().unwrap_or(&paths[0]), &options.venue, speed, &folder)
        .and_then(|room| endure(options, &scenarios, room));
    match outcome {
        Ok(()) if options.out.is_none() => Ok(std::fs::remove_dir_all(&folder)?),
        outcome => outcome.map_err(|cause| anyhow!("{cause}\nThe log and the samples are in {}", folder.display())),
    }
}

fn endure(options: &SoakOptions, scenarios: &[LoadedScenario], mut room: Room) -> Result<()> {
    let (is_interrupted, is_over) = (Arc::new(AtomicBool::new(false)), AtomicBool::new(false));
    [SIGINT, SIGTERM].iter().try_for_each(|&it| signal_hook::flag::register(it, is_interrupted.clone()).map(drop))?;
    let deadline = options.minutes.map(|minutes| Instant::now() + Duration::from_secs(u64::from(minutes) * 60));
    let must_end = || is_interrupted.load(Ordering::Relaxed) || deadline.is_some_and(|at| Instant::now() > at);
    let runs = if deadline.is_some() { u32::MAX } else { options.runs };
    let (client, mut tally) = (&room.client, Tally::default());
    let (played, samples, visits) = std::thread::scope(|scope| {
        let is_over = &is_over;
        let sampling = scope.spawn(|| gauge::sample(&room, is_over));
        let console = |number| scope.spawn(move || consoles::come_and_go(client, number, options.watch, is_over));
        let consoles: Vec<_> = (0..CONSOLES).map(console).collect();
        let mut turns = (0..runs).zip(scenarios.iter().cycle()).take_while(|_| !must_end());
        let played = turns.try_for_each(|(number, loaded)| {
            let (seed, model) = (options.seed.wrapping_add(number.into()), Runner::new(loaded.scenario.clone(), 0));
            let script = Explorer::new(model, &scripts_for(loaded), PATIENCE).run(seed).script;
            let ending = Turn::new(&room, seed, &must_end, &mut tally).take(&loaded.name, &script);
            let ending = ending.map_err(|cause| anyhow!("exercise {} ({}): {cause}", number + 1, loaded.name))?;
            tracing::info!("exercise {} ({}): {ending}", number + 1, loaded.name);
            anyhow::Ok(())
        });
        is_over.store(true, Ordering::Relaxed);
        (played, sampling.join(), consoles.into_iter().flat_map(|console| console.join()).sum())
    });
    let samples = samples.map_err(|_| anyhow!("the samples were lost"))??;
    let closed = room.close();
    let (text, faults) = report::report(&room, &tally, visits, &samples);
    print_line(&text)?;
    ensure!(!is_interrupted.load(Ordering::Relaxed), "stopped early");
    played.and(closed)?;
    ensure!(faults.is_empty(), "{}", faults.join("; "));
    Ok(())
}
