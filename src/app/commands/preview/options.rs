use std::path::PathBuf;

use clap::{ArgGroup, Args};
use glam::Vec3;
use protocol::{Time, Viewpoint, yaw_of_direction};

use crate::content::{DEFAULT_VENUE, default_scenario};

const OF_THE_SET: [&str; 8] = ["venue", "at", "span", "look", "marks", "fov", "after", "no_people"];

#[derive(Args)]
#[command(group = ArgGroup::new("audition").multiple(true).conflicts_with_all(OF_THE_SET))]
pub struct PreviewOptions {
    /// A built-in name, or a scenario's folder
    #[arg(default_value_os_t = default_scenario().into())]
    pub scenario: PathBuf,
    /// The folder for the pictures and sound
    #[arg(long, value_name = "FOLDER", default_value = "preview")]
    pub out: PathBuf,
    /// Of each picture, in pixels
    #[arg(long, default_value_t = 1280, value_parser = clap::value_parser!(u32).range(32..=8192))]
    pub width: u32,
    /// One of the scenario's variants, in place of its default
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// The trainee's role, in place of the scenario's own
    #[arg(long, value_name = "ROLE")]
    pub role: Option<String>,

    /// Whose screen's edges to mark: a built-in name, or a venue file
    #[arg(long, default_value = DEFAULT_VENUE)]
    pub venue: PathBuf,
    /// Put the trainee at this place, person or thing, facing its yaw [default: where each scene begins]
    #[arg(long, value_name = "ID")]
    pub at: Option<String>,
    /// The width of the ground in a plan, about the trainee [default: enough for what is named nearby]
    #[arg(long, value_name = "METRES", value_parser = span)]
    pub span: Option<f32>,
    /// Draw only the view from the first point towards the second; may be repeated
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = viewpoint, allow_hyphen_values = true)]
    pub look: Vec<Viewpoint>,
    /// Mark names, walkable ground and the screen's edges in the numbered pictures too
    #[arg(long)]
    pub marks: bool,
    /// The horizontal field of view of the numbered pictures, in degrees
    #[arg(long, default_value_t = 70, value_parser = clap::value_parser!(u8).range(1..=170))]
    pub fov: u8,
    /// Let this many seconds pass first, with a silent trainee
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    pub after: Time,
    /// Leave the people out, which is quicker
    #[arg(long)]
    pub no_people: bool,

    /// Have a character speak this line
    #[arg(long, value_name = "WORDS", value_parser = line, allow_hyphen_values = true, group = "audition")]
    pub say: Option<String>,
    /// Have a character make this gesture, or this movement of the head or face; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',', group = "audition")]
    pub gesture: Vec<String>,
    /// The character [default: the scenario's aide]
    #[arg(long, value_name = "ID", requires = "audition")]
    pub who: Option<String>,
}

fn seconds(text: &str) -> Result<Time, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Time::from_seconds).ok_or("expected seconds, from 0 to 3600")
}

fn span(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|metres| (1.0..=400.0).contains(metres)).ok_or("expected metres, from 1 to 400")
}

/// The exercise cuts an improvised line off at 200 words.
fn line(text: &str) -> Result<String, &'static str> {
    (1..=200).contains(&text.split_whitespace().count()).then(|| text.into()).ok_or("expected from 1 to 200 words")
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
