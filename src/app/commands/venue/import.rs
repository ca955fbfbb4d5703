use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use venue::PictureKind::{self, Cylindrical, Equirectangular, Fisheye, Flat};
use venue_import::{Base, Options, PfmRows, PfmV, PfmValues};

use crate::content::{DEFAULT_VENUE, LoadedVenue};
use crate::printer::print_line;

const UNSAID: &str = "For a bare mesh, or MPCDI's 2D profile";
const BARE: &str = "For a bare mesh";
const PFM: &str = "For PFM warps";
const PICTURES: [(&str, PictureKind); 4] =
    [("flat", Flat), ("cylindrical", Cylindrical), ("equirectangular", Equirectangular), ("fisheye", Fisheye)];
const ROWS: [(&str, PfmRows); 2] = [("top-first", PfmRows::TopFirst), ("bottom-first", PfmRows::BottomFirst)];
const VALUES: [(&str, PfmValues); 2] = [("absolute", PfmValues::Absolute), ("offset", PfmValues::Offset)];

#[derive(Args)]
pub struct ImportOptions {
    /// MPCDI, SGCT JSON, a Bourke, PFM or OBJ mesh, EAR YAML or IEM JSON
    file: PathBuf,
    /// The venue to write, which must not exist yet
    #[arg(long, value_name = "VENUE.toml")]
    out: PathBuf,
    /// The venue that gives the rest: a built-in name, or a file
    #[arg(long, default_value = DEFAULT_VENUE)]
    base: PathBuf,
    /// Keep the base's outputs, and add to them
    #[arg(long)]
    add: bool,
    /// What is warped [default: flat, or fisheye for a Bourke mesh]
    #[arg(long, value_name = "KIND", value_parser = one_of(PICTURES), help_heading = UNSAID)]
    picture: Option<PictureKind>,
    /// How wide that picture is [default: 90 if flat, 360 if equirectangular, or else 180]
    #[arg(long, value_name = "DEGREES", help_heading = UNSAID)]
    fov: Option<f32>,
    /// How far to the left its middle is [default: 0]
    #[arg(long, value_name = "DEGREES", help_heading = UNSAID)]
    azimuth: Option<f32>,
    /// The output's pixels, such as 1920x1080
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size, help_heading = BARE)]
    size: Option<[u32; 2]>,
    /// A PNG that multiplies the signal
    #[arg(long, value_name = "FILE", help_heading = BARE)]
    alpha_map: Option<PathBuf>,
    /// A PNG that lifts black
    #[arg(long, value_name = "FILE", help_heading = BARE)]
    beta_map: Option<PathBuf>,
    /// [default: top-first]
    #[arg(long, value_name = "ORDER", value_parser = one_of(ROWS), help_heading = PFM)]
    pfm_rows: Option<PfmRows>,
    /// [default: absolute]
    #[arg(long, value_name = "KIND", value_parser = one_of(VALUES), help_heading = PFM)]
    pfm_values: Option<PfmValues>,
    /// The way the second value grows [default: down in MPCDI, or else up]
    #[arg(long, value_name = "WAY", value_parser = one_of([("up", PfmV::Up), ("down", PfmV::Down)]), help_heading = PFM)]
    pfm_v: Option<PfmV>,
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let find = move |given: String| {
        choices.into_iter().find(|(name, _)| *name == given).map(|(_, choice)| choice).ok_or("no such choice")
    };
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(find)
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let pixels = |side: &str| side.trim().parse().ok().filter(|pixels| *pixels > 0);
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([pixels(width)?, pixels(height)?]));
    size.ok_or("expected a width and a height, such as 1920x1080")
}

pub fn import(given: &ImportOptions) -> Result<()> {
    let options = Options {
        adds: given.add,
        picture: given.picture,
        fov_deg: given.fov,
        azimuth_deg: given.azimuth,
        size: given.size,
        alpha_map: given.alpha_map.clone(),
        beta_map: given.beta_map.clone(),
        pfm_rows: given.pfm_rows,
        pfm_values: given.pfm_values,
        pfm_v: given.pfm_v,
    };
    let base = LoadedVenue::find(&given.base)?;
    let imported =
        venue_import::import(&given.file, Base { file: &base.file, venue: &base.venue }, &given.out, &options)?;
    imported.save()?;
    for note in imported.notes.iter().chain(&imported.venue.warnings()) {
        writeln!(std::io::stderr(), "{}: note: {note}", given.file.display()).ok();
    }
    let (outputs, loudspeakers) = (imported.venue.outputs().len(), imported.venue.sound.layout.loudspeakers().len());
    print_line(&format!("{}: written; outputs: {outputs}, loudspeakers: {loudspeakers}", given.out.display())).map(drop)
}
