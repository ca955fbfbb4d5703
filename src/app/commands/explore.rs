mod keeper;
mod report;

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use protocol::Time;
use runner::explore::{Content, Explorer, Run, Survey, Temperament};

use self::keeper::Keeper;
pub(super) use self::keeper::quoted;
use super::check::{counted, scripts_for};
use crate::content::{DEFAULT_VENUE, Folder, LoadedScenario, LoadedVenue};
use crate::play::ready_runner;
use crate::printer::print_line;

#[derive(Args)]
pub struct ExploreOptions {
    /// A built-in name, or a scenario's folder
    scenario: PathBuf,
    /// How many simulated trainees play it
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// The seed of the first run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Only this variant [default: each in turn]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Only this role in the room [default: each that is playable, in turn]
    #[arg(long, value_name = "ROLE")]
    role: Option<String>,
    /// A run with no ending after this long is a dead end. From half-way, its trainee tries only to finish
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u64).range(1..=1440))]
    minutes: u64,
    /// Where to write the scripts that reproduce runs [default: explored/NAME in the user's data folder]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How many runs at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<usize>>,
}

pub fn explore(options: &ExploreOptions) -> Result<()> {
    let (casts, venue) = (casts(options)?, LoadedVenue::find(Path::new(DEFAULT_VENUE))?);
    let keeper = Keeper::open(&options.scenario, &casts[0], options.out.as_deref())?;
    let jobs = options.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZero::get);
    let is_cut_short = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, is_cut_short.clone())?;
    signal_hook::flag::register(signal_hook::consts::SIGINT, is_cut_short.clone())?;
    let style = ProgressStyle::with_template("[{bar:30}] {pos}/{len} runs, {eta} left {msg}")?.progress_chars("=> ");
    let bar = ProgressBar::new(options.runs.into()).with_style(style).with_finish(ProgressFinish::AndClear);
    let (mut survey, mut content) = (Survey::default(), Content::default());
    let rota = rota(&casts);
    for (index, cast) in casts.iter().enumerate() {
        let is_its_turn = |run: &u64| rota[turn_of_run(*run, rota.len())] == index;
        let seeds: Vec<u64> =
            (0..options.runs.into()).filter(is_its_turn).map(|run| options.seed.wrapping_add(run)).collect();
        let explorer =
            Explorer::new(ready_runner(cast, &venue, 0), &scripts_for(cast), Time::from_secs(options.minutes * 30));
        content.add(&cast.scenario);
        play_all(&explorer, &seeds, jobs, &is_cut_short, |run| {
            survey.add(run);
            bar.inc(1);
            if survey.dead_ends() > 0 {
                bar.set_message(format!("({})", counted(survey.dead_ends(), "dead end")));
            }
        });
    }
    drop(bar);
    print_line(&report::report(&survey, &content, &casts, options.minutes, &keeper)?)?;
    ensure!(survey.dead_ends() == 0, "{} of {} came to no ending", survey.dead_ends(), counted(survey.runs(), "run"));
    ensure!(survey.runs() == options.runs as usize, "stopped after {} of {} runs", survey.runs(), options.runs);
    Ok(())
}

/// The scenario in each variant and role that is to be played.
fn casts(options: &ExploreOptions) -> Result<Vec<LoadedScenario>> {
    let folder = Folder::find(&options.scenario)?;
    let first = LoadedScenario::load(folder.clone(), options.variant.as_deref(), None)?.scenario;
    let mut variants = vec![first.variant.as_deref()];
    let others = first.variants.iter().filter(|&it| options.variant.is_none() && Some(it) != first.variant.as_ref());
    variants.extend(others.map(|variant| Some(variant.as_str())));
    let offered = first.offered_roles().into_iter().filter(|&who| who != first.lead && !first.entities[who].hidden);
    let roles: Vec<Option<&str>> = match options.role.as_deref() {
        None | Some("lot") => {
            [None].into_iter().chain(offered.map(|who| Some(first.entities.id(who).as_str()))).collect()
        }
        role => vec![role],
    };
    let each = roles.iter().flat_map(|&role| variants.iter().map(move |&variant| (variant, role)));
    Ok(each.map(|(variant, role)| LoadedScenario::load(folder.clone(), variant, role)).collect::<Result<_, _>>()?)
}

/// The casts by their turns. The role that the scenario is written for has every other one.
fn rota(casts: &[LoadedScenario]) -> Vec<usize> {
    let is_lead = |&index: &usize| casts[index].scenario.trainee == casts[index].scenario.lead;
    let (leads, others): (Vec<usize>, Vec<usize>) = (0..casts.len()).partition(is_lead);
    if leads.is_empty() || others.is_empty() {
        return [leads, others].concat();
    }
    leads.into_iter().cycle().zip(others).flat_map(<[usize; 2]>::from).collect()
}

/// The turns shift with each round of temperaments, so that every temperament comes to every cast.
fn turn_of_run(run: u64, turns: usize) -> usize {
    let round = Temperament::ROTA.len() as u64;
    ((run % round + run / round) % turns as u64) as usize
}

fn play_all(explorer: &Explorer, seeds: &[u64], jobs: usize, is_cut_short: &AtomicBool, take: impl FnMut(Run)) {
    let (next, (sender, finished)) = (&AtomicUsize::new(0), mpsc::sync_channel(seeds.len().min(jobs)));
    std::thread::scope(|scope| {
        for sender in vec![sender; jobs.min(seeds.len())] {
            scope.spawn(move || {
                let left = std::iter::from_fn(|| seeds.get(next.fetch_add(1, Ordering::Relaxed)));
                left.take_while(|_| !is_cut_short.load(Ordering::Relaxed))
                    .try_for_each(|&seed| sender.send(explorer.run(seed)).ok())
            });
        }
        finished.iter().for_each(take);
    });
}
