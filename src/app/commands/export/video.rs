//! A run as an MP4 file.

use anyhow::{Result, bail};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use protocol::{Time, View};
use recording::Recording;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::Output;
use crate::monitor::{self, VideoOptions};

#[derive(Args)]
#[command(next_help_heading = "Video")]
pub struct FilmOptions {
    /// In pixels [default: 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Frames a second [default: 25]
    #[arg(long, value_name = "N")]
    fps: Option<u32>,
    /// Where to begin, as seconds or as 2:05
    #[arg(long, value_name = "TIME", value_parser = time)]
    from: Option<Time>,
    /// Where to end
    #[arg(long, value_name = "TIME", value_parser = time)]
    until: Option<Time>,
    /// Look through this character's eyes, in place of the trainee's
    #[arg(long, value_name = "WHO")]
    eyes: Option<String>,
}

impl FilmOptions {
    pub fn is_given(&self) -> bool {
        self.size.is_some() || self.fps.is_some() || self.from.or(self.until).is_some() || self.eyes.is_some()
    }

    pub fn export(&self, recording: &Recording, output: Output) -> Result<()> {
        let Output::File(path) = output else { bail!("a video needs a file: add --out FILE.mp4") };
        let (usual, cast) = (VideoOptions::default(), &recording.header().cast);
        let view = match self.eyes.as_deref() {
            Some(who) if !cast.contains_key(who) => {
                bail!(textfile::unknown_name("character", who, cast.keys().map(|id| id.as_str())))
            }
            Some(who) if recording.header().trainee != who => View::Character { who: who.into() },
            _ => View::Trainee,
        };
        let options = VideoOptions {
            size: self.size.unwrap_or(usual.size),
            frames_per_second: self.fps.unwrap_or(usual.frames_per_second),
            from: self.from.unwrap_or(usual.from),
            until: self.until,
            view,
            ..usual
        };
        // So that being asked to end leaves no half-made file.
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, options.cancel.clone())?;
        }
        let style = ProgressStyle::with_template("[{bar:30}] {pos}/{len} frames, {eta} left")?.progress_chars("=> ");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        monitor::video(recording, path, &options, |done, all| {
            bar.set_length(all);
            bar.set_position(done);
        })
    }
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    size.ok_or("expected a size such as 1280x720")
}

fn time(text: &str) -> Result<Time, &'static str> {
    let (minutes, seconds) = text.split_once(':').unwrap_or(("0", text));
    let seconds = seconds.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds >= 0.0);
    let time = minutes.parse::<u32>().ok().zip(seconds).map(|(minutes, seconds)| f64::from(minutes) * 60.0 + seconds);
    time.map(Time::from_seconds).ok_or("expected seconds, or minutes and seconds as in 2:05")
}
