use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mixer::Panner;
use venue::Loudspeaker;

use crate::content::LoadedVenue;
use crate::printer::print_json;

#[derive(Args)]
pub struct PanOptions {
    /// A built-in name, or a venue file
    venue: PathBuf,
    /// Degrees to the left
    azimuth: f32,
    /// Degrees upwards
    elevation: f32,
}

pub fn pan(&PanOptions { ref venue, azimuth, elevation }: &PanOptions) -> Result<()> {
    ensure!(azimuth.is_finite(), "the azimuth must be a number of degrees, not {azimuth}");
    ensure!((-90.0..=90.0).contains(&elevation), "the elevation must be from -90 to 90, not {elevation}");
    let layout = LoadedVenue::find(venue)?.venue.sound.layout;
    ensure!(!layout.loudspeakers().is_empty(), "{} has headphones, and no loudspeakers to pan over", venue.display());
    let channels = layout.device_channels();
    let mut gains = vec![0.0; channels.iter().max().map_or(0, |last| last + 1)];
    let panned = Panner::new(layout.loudspeakers()).gains(Loudspeaker::at(azimuth, elevation).direction());
    channels.into_iter().zip(panned).for_each(|(channel, gain)| gains[channel] = gain);
    print_json(&gains).map(drop)
}
