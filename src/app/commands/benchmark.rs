//! The `benchmark` command: what the busiest moment of an exercise costs to draw.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use glam::Vec3;
use protocol::{Pose, Snapshot, Viewpoint};
use render::{Camera, Canvas, Extras, Frame, Offscreen, Painter, Quality, Tally};
use runner::{Exercise, Runner, Script, Step, Surroundings};
use textfile::TextFile;
use venue::View;

use crate::content::{LoadedScenario, default_scenario};
use crate::people::{Wardrobe, looks_on, stand_in_notice};
use crate::printer::print_line;

/// They upload models and compile shaders, and are not counted.
const WARMING_FRAMES: usize = 3;
const WALL_SIZE: [u32; 2] = [1920, 1200];
const EYE_SIZE: [u32; 2] = [2064, 2208];
const MOST_CPU_MS: f64 = 3.0;
const MOST_CPU_RATIO: f64 = 2.2;
const MOST_GPU_MS: [f64; 2] = [8.0, 7.0];

#[derive(Args)]
pub struct BenchmarkOptions {
    /// A built-in name, or a scenario's folder
    #[arg(default_value_os_t = default_scenario().into())]
    scenario: PathBuf,
    /// What the trainee does [default: nothing, for ten minutes]
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// lowest, low, medium or high
    #[arg(long, default_value_t = Quality::High)]
    quality: Quality,
    /// Draw this percentage of the pixels each way, with the detail of the full size [default: 100, or 10 in software]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u32).range(1..=100))]
    scale: Option<u32>,
    /// How many frames to time for each display [default: 200, or 15 in software]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=2000))]
    frames: Option<u16>,
    /// Fail if a target is missed
    #[arg(long)]
    check: bool,
}

pub fn benchmark(options: &BenchmarkOptions) -> Result<()> {
    let offscreen = Offscreen::new()?;
    let mut painter = offscreen.painter();
    let (scale, frames) = if painter.gpu.is_software() { (10, 15) } else { (100, 200) };
    let (scale, frames) = (options.scale.unwrap_or(scale), options.frames.unwrap_or(frames));
    let frames = busiest_frames(options, WARMING_FRAMES + usize::from(frames))?;
    painter.set_quality(options.quality);
    painter.magnification = 100.0 / scale as f32;

    let (adapter, last) = (painter.gpu.adapter.get_info(), &frames[frames.len() - 1].snapshot);
    let (quality, bodies, effects) = (options.quality, last.bodies.len(), last.effects.len());
    print_line(&format!("{}, at {quality} quality and {scale}% of the pixels each way", adapter.name))?;
    print_line(&format!("The busiest moment is at {:.0} s. Bodies: {bodies}. Effects: {effects}.", last.t.seconds()))?;
    print_line(&format!("Medians of {} frames:\n", frames.len() - WARMING_FRAMES))?;
    print_line(&format!("{:<24}{:>9}{:>9}{:>12}{:>12}", "", "CPU ms", "GPU ms", "draw calls", "triangles"))?;
    let mut measured = |name: &str, size: [u32; 2], cameras: fn(&Viewpoint, [u32; 2]) -> Vec<Vec<Camera>>| {
        let scaled = size.map(|side| side * scale / 100);
        let Tally { cpu, gpu, draw_calls, triangles } = measure(&mut painter, &frames, |head| cameras(head, scaled))?;
        let (name, cpu_ms, gpu_ms) = (format!("{name} {}×{}", size[0], size[1]), ms(cpu), gpu.map(ms));
        let shown = gpu_ms.map_or("-".into(), |gpu_ms| format!("{gpu_ms:.2}"));
        print_line(&format!("{name:<24}{cpu_ms:>9.2}{shown:>9}{draw_calls:>12}{triangles:>12}"))?;
        anyhow::Ok((cpu_ms, gpu_ms))
    };
    let one = measured("one view", WALL_SIZE, |head, size| walls(head, size, &[0.0]))?;
    let three = measured("three views", WALL_SIZE, |head, size| walls(head, size, &[50.0, 0.0, -50.0]))?;
    let two = measured("two eyes", EYE_SIZE, eyes)?;

    let judges_gpu = painter.gpu.is_discrete() && scale == 100;
    let targets = [
        ("CPU ms for three views", Some(three.0), MOST_CPU_MS),
        ("CPU for three views over one", Some(three.0 / one.0), MOST_CPU_RATIO),
        ("GPU ms for three views", three.1.filter(|_| judges_gpu), MOST_GPU_MS[0]),
        ("GPU ms for two eyes", two.1.filter(|_| judges_gpu), MOST_GPU_MS[1]),
    ];
    print_line("")?;
    for (name, figure, most) in targets {
        let verdict = figure.map_or("not judged, which takes a discrete GPU at full size".into(), |figure| {
            format!("{figure:.2}, {}", if figure <= most { "met" } else { "MISSED" })
        });
        print_line(&format!("{name}, at most {most}: {verdict}"))?;
    }
    let missed = targets.iter().filter(|(_, figure, most)| figure.is_some_and(|figure| figure > *most)).count();
    ensure!(!options.check || missed == 0, "{missed} of the targets were missed");
    Ok(())
}

fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn walls(head: &Viewpoint, size: [u32; 2], azimuths_deg: &[f32]) -> Vec<Vec<Camera>> {
    let view = |azimuth_deg| View { azimuth_deg, ..View::ahead(size[0], size[1], 55.0) };
    azimuths_deg.iter().map(|&azimuth_deg| vec![Camera::of_view(head, &view(azimuth_deg), size)]).collect()
}

fn eyes(head: &Viewpoint, size: [u32; 2]) -> Vec<Vec<Camera>> {
    let middle = Camera::of_view(head, &View::ahead(size[0], size[1], 96.0), size);
    let eye = |x: f32| Camera { pose: middle.pose.place(Pose { position: Vec3::X * x, ..Pose::default() }), ..middle };
    vec![vec![eye(-0.032), eye(0.032)]]
}

/// `cameras` gives those of each canvas. The device finishes each frame before the next is begun.
fn measure(painter: &mut Painter, frames: &[Frame], cameras: impl Fn(&Viewpoint) -> Vec<Vec<Camera>>) -> Result<Tally> {
    let textures: Vec<_> = cameras(&Viewpoint::default()).iter().map(|it| painter.gpu.canvas_texture(it)).collect();
    let (extras, mut tallies) = (Extras { captions: true, ..Extras::default() }, Vec::new());
    painter.forget_motion();
    for frame in frames {
        let cameras = cameras(&frame.snapshot.viewpoint);
        let canvases: Vec<_> = (cameras.iter().zip(&textures).enumerate())
            .map(|(i, (cameras, colour))| Canvas { cameras, colour, depth: None, words: i == textures.len() / 2 })
            .collect();
        tallies.push(painter.paint(frame, &canvases, &extras)?);
        painter.gpu.finish()?;
    }
    let counted = &tallies[WARMING_FRAMES..];
    Ok(Tally {
        cpu: median(counted, |tally| tally.cpu),
        gpu: median(counted, |tally| tally.gpu),
        draw_calls: median(counted, |tally| tally.draw_calls),
        triangles: median(counted, |tally| tally.triangles),
    })
}

fn median<T: Ord + Copy>(tallies: &[Tally], figure: fn(&Tally) -> T) -> T {
    *tallies.iter().map(figure).collect::<Vec<_>>().select_nth_unstable(tallies.len() / 2).1
}

/// The frames that lead up to the busiest moment, one for each step of the exercise.
fn busiest_frames(options: &BenchmarkOptions, count: usize) -> Result<Vec<Frame>> {
    let loaded = LoadedScenario::find(&options.scenario, None)?;
    let file = match &options.script {
        Some(path) => TextFile::read(path)?,
        None => TextFile::from_reader("<benchmark>", "wait 600".as_bytes())?,
    };
    let mut watcher = Watcher { count, recent: VecDeque::new(), busiest: (f32::MIN, Vec::new()) };
    Script::parse(file, &loaded.scenario)?.play(&mut Runner::new(loaded.scenario.clone(), 0), &mut watcher)?;
    ensure!(!watcher.busiest.1.is_empty(), "the exercise is over before {count} frames have passed");

    let (stage, files) = (Arc::new(loaded.scenario.stage.clone()), loaded.checked_models()?);
    let (models, mut wardrobe) = (Arc::new(crate::set::models_of(&stage, &files)?), Wardrobe::new(files));
    for cause in wardrobe.dress(&stage, &looks_on(&stage).map(|(id, _)| id.clone()).collect::<Vec<_>>()) {
        tracing::warn!("{}", stand_in_notice(&cause));
    }
    let set = Frame { stage, models, cast: wardrobe.cast, ..Frame::default() };
    Ok(watcher.busiest.1.into_iter().map(|snapshot| Frame { snapshot, ..set.clone() }).collect())
}

struct Watcher {
    count: usize,
    recent: VecDeque<Arc<Snapshot>>,
    busiest: (f32, Vec<Arc<Snapshot>>),
}

impl Surroundings for Watcher {
    fn stepped(&mut self, _: &Step, exercise: &Exercise) -> Result<(), String> {
        let snapshot = exercise.snapshot();
        let score = if snapshot.broadcast.is_none() { bustle(&snapshot) } else { f32::MIN };
        self.recent.push_back(Arc::new(snapshot));
        if self.recent.len() == self.count {
            if score > self.busiest.0 {
                self.busiest = (score, self.recent.iter().cloned().collect());
            }
            self.recent.pop_front();
        }
        Ok(())
    }

    fn snapshot(&mut self, _: &str, _: &Exercise) -> Result<(), String> {
        Ok(())
    }
}

/// Bodies in front of the trainee count for more the nearer they are. An effect counts as two that are close by.
fn bustle(snapshot: &Snapshot) -> f32 {
    let head = snapshot.viewpoint.pose();
    let offsets = snapshot.bodies.iter().map(|body| body.position - head.position);
    let ahead = offsets.filter(|offset| offset.dot(head.forward()) > 0.0);
    ahead.map(|offset| 1.0 / (1.0 + offset.length() / 20.0)).sum::<f32>() + 2.0 * snapshot.effects.len() as f32
}
