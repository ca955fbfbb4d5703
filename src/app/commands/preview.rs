use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use glam::Vec3;
use protocol::{InputKind, Snapshot, Source, Time, Viewpoint, yaw_of_direction};
use runner::Runner;
use stage::Appearance;
use venue::View;

use crate::content::{LoadedScenario, default_scenario};
use crate::photographer::Photographer;
use crate::printer::print_line;

#[derive(Args)]
pub struct PreviewOptions {
    /// A built-in name, or a scenario's folder
    #[arg(default_value_os_t = default_scenario().into())]
    scenario: PathBuf,
    /// From the first point towards the second; may be repeated [default: what the trainee sees]
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = viewpoint, allow_hyphen_values = true)]
    look: Vec<Viewpoint>,
    /// Let this many seconds pass first, with a silent trainee
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    after: Time,
    /// Of each picture, in pixels
    #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(32..=8192))]
    width: u32,
    /// The horizontal field of view, in degrees
    #[arg(long, default_value_t = 70, value_parser = clap::value_parser!(u8).range(1..=170))]
    fov: u8,
    /// Leave the people out, which is quicker
    #[arg(long)]
    no_people: bool,
    /// The folder for 1.png, 2.png and so on
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
}

fn seconds(text: &str) -> Result<Time, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Time::from_seconds).ok_or("expected seconds, from 0 to 3600")
}

fn viewpoint(text: &str) -> Result<Viewpoint, String> {
    let point = |text: &str| {
        let numbers: Option<Vec<f32>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        Some(Vec3::from_array(numbers?.try_into().ok()?)).filter(|point| point.is_finite())
    };
    let points = text.split_once(':').and_then(|(from, to)| point(from).zip(point(to)));
    let (position, target) = points.ok_or("expected two points, such as 0,1.7,0:0,1,-10")?;
    let along = (target - position).try_normalize().ok_or("the two points are the same")?;
    Ok(Viewpoint { position, yaw_deg: yaw_of_direction(along), pitch_deg: along.y.asin().to_degrees() })
}

pub fn preview(options: &PreviewOptions) -> Result<()> {
    let (loaded, out) = (LoadedScenario::find(&options.scenario, None)?, &options.out);
    let mut photographer = Photographer::new(&loaded)?;
    std::fs::create_dir_all(out).map_err(|cause| anyhow!("cannot make the folder {}: {cause}", out.display()))?;
    let mut runner = Runner::new(loaded.scenario.clone(), 0);
    runner.submit(Source::System, InputKind::Start);
    for _ in 0..=options.after.millis() / protocol::TICK.millis() {
        for request in runner.step().requests {
            runner.submit(Source::Synthesiser, InputKind::Clause { clause: request.clause, timing: None });
        }
    }
    let (mut snapshot, appearances) = (runner.exercise().snapshot(), &loaded.scenario.stage.appearances);
    if options.no_people {
        snapshot.bodies.retain(|body| !matches!(appearances.get(&body.id), Some(Appearance::Person(_))));
    }
    let viewpoints = if options.look.is_empty() { vec![snapshot.viewpoint] } else { options.look.clone() };
    for (viewpoint, number) in viewpoints.into_iter().zip(1..) {
        let view = View::ahead(options.width, options.width * 9 / 16, options.fov.into());
        let (snapshot, path) = (Snapshot { viewpoint, ..snapshot.clone() }, out.join(format!("{number}.png")));
        photographer.photograph_view(view, false, snapshot, Default::default())?.save_png(&path)?;
        print_line(&path.display().to_string())?;
    }
    Ok(())
}
