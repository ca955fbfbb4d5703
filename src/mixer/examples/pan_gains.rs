//! `pan_gains VENUE.toml` reads lines of azimuth and elevation, and prints each one's gain for every loudspeaker.

use std::error::Error;
use std::io::Write;

use cyclorama_mixer::Panner;
use textfile::TextFile;
use venue::{Loudspeaker, Venue};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: pan_gains VENUE.toml")?;
    let panner = Panner::new(Venue::parse(&TextFile::read(path.as_ref())?)?.sound.layout.loudspeakers());
    let mut output = std::io::BufWriter::new(std::io::stdout());
    for line in std::io::stdin().lines() {
        let line = line?;
        let (azimuth, elevation) = line.split_once(' ').ok_or("expected an azimuth and an elevation")?;
        writeln!(output, "{:?}", panner.gains(Loudspeaker::at(azimuth.parse()?, elevation.parse()?).direction()))?;
    }
    Ok(output.flush()?)
}
