//! A recording as an MP4, by way of ffmpeg. No word that anyone said is ever among its arguments.

mod workshop;

use std::fs::{self, File};
use std::io::{BufWriter, ErrorKind, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow, bail, ensure};
use protocol::{TICK, Time, View};
use recording::Recording;

use self::workshop::Workshop;
use super::pcm::RATE_HZ;
use super::review::{check_size, shot_of, staging, within};
use super::soundtrack::{self, Stretch, sounds_of};
use super::studio::{self, Shot};
use super::subtitles::{subtitles, switch_off};
use super::viewing::check_view;
use crate::live::Notices;
use crate::phonemes::RecentPhonemes;
use crate::threads::{PICTURE_NICENESS, at_low_priority};

const FRAMES_PER_SECOND: RangeInclusive<u32> = 1..=60;
/// JPEG's range and matrix are not those that players expect of a video.
const PICTURE: &str = "-vf scale=out_range=tv:out_color_matrix=bt709,format=yuv420p -colorspace bt709 -q:v 3";
const TRACKS: &str = "-c:a aac -b:a 160k -c:s mov_text -movflags +faststart video.mp4";

#[derive(Clone, Debug)]
pub struct VideoOptions {
    pub size: [u32; 2],
    pub frames_per_second: u32,
    pub from: Time,
    /// Without it, to the end.
    pub until: Option<Time>,
    pub view: View,
    /// Once it is set, the work ends with an error and leaves no file.
    pub cancel: Arc<AtomicBool>,
}

impl Default for VideoOptions {
    fn default() -> Self {
        let (from, until, view, cancel) = Default::default();
        Self { size: [1280, 720], frames_per_second: 25, from, until, view, cancel }
    }
}

impl VideoOptions {
    fn ensure_wanted(&self) -> Result<()> {
        ensure!(!self.cancel.load(Ordering::Relaxed), "the video was called off");
        Ok(())
    }
}

/// `progress` is told how many frames are done, and of how many. `out` is replaced only once the video is whole.
pub fn video(
    recording: &Recording,
    out: &Path,
    options: &VideoOptions,
    mut progress: impl FnMut(u64, u64),
) -> Result<()> {
    let (until, &VideoOptions { size, frames_per_second, from, ref view, .. }) = (check(recording, options)?, options);
    let frames = ((until - from).millis() * u64::from(frames_per_second)).div_ceil(1000);
    let unwritable = |cause: anyhow::Error| anyhow!("{} cannot be written: {cause}", out.display());
    let mut workshop = Workshop::beside(out).map_err(unwritable)?;
    progress(0, frames);
    let tracks = at_low_priority(PICTURE_NICENESS, || workshop.write_tracks(recording, options, until));
    let has_subtitles = options.ensure_wanted().and_then(|()| tracks.map_err(unwritable))?;
    let ffmpeg = at_low_priority(PICTURE_NICENESS, || workshop.start_ffmpeg(frames_per_second, has_subtitles))?;
    let mut pipe = workshop.ffmpeg.insert(ffmpeg).stdin.take().expect("it was piped");

    let (staging, mut phonemes) = (staging(recording), RecentPhonemes::default());
    for frame in 0..frames {
        options.ensure_wanted()?;
        let t = from + Time::from_millis(frame * 1000 / u64::from(frames_per_second));
        let (shot, film) = (shot_of(recording, t, view, &mut phonemes), out.display().to_string());
        let picture = studio::draw(&staging, Shot { size, is_fine: true, captions: true, film, ..shot })?;
        if pipe.write_all(&picture.jpeg).is_err() {
            break;
        }
        progress(frame + 1, frames);
    }
    drop(pipe);
    options.ensure_wanted()?;
    if !workshop.ffmpeg.take().expect("it was started").wait()?.success() {
        bail!("ffmpeg failed: {}", fs::read_to_string(workshop.folder.join("log")).unwrap_or_default().trim());
    }
    if has_subtitles {
        switch_off(&workshop.folder.join("video.mp4")).map_err(|cause| unwritable(cause.into()))?;
    }
    fs::rename(workshop.folder.join("video.mp4"), out).map_err(|cause| unwritable(cause.into()))
}

/// Gives the time at which the video ends.
fn check(recording: &Recording, options: &VideoOptions) -> Result<Time> {
    let (end, [width, height]) = (recording.duration(), options.size);
    let until = options.until.map_or(end, |until| until.min(end));
    check_size(options.size)?;
    ensure!(width % 2 == 0 && height % 2 == 0, "a video's width and height must be even, but are {width}×{height}");
    within("the frame rate", options.frames_per_second, &FRAMES_PER_SECOND)?;
    check_view(recording, &options.view).map_err(|cause| anyhow!(cause))?;
    ensure!(options.from < end, "the video would start at {}, but the recording ends at {end}", options.from);
    ensure!(options.from < until, "the video would end at {until}, but start at {}", options.from);
    match Command::new("ffmpeg").arg("-version").output() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            bail!("a video needs ffmpeg, which is not installed. On Debian or Ubuntu: sudo apt-get install ffmpeg")
        }
        _ => Ok(until),
    }
}

impl Workshop {
    /// Says whether there are subtitles.
    fn write_tracks(&self, recording: &Recording, options: &VideoOptions, until: Time) -> Result<bool> {
        let mut file = BufWriter::new(File::create(self.folder.join("sound"))?);
        let ticks = (until - options.from).millis().div_ceil(TICK.millis());
        let stretch = Stretch { from: options.from, ticks, speed: 1.0, view: &options.view };
        let sounds = sounds_of(recording, &mut Notices::default());
        soundtrack::mix(recording, sounds, &stretch, |bytes| options.ensure_wanted().and(Ok(file.write_all(bytes)?)))?;
        file.flush()?;
        let text = subtitles(recording, options.from, until);
        Ok(text.map(|text| fs::write(self.folder.join("captions"), text)).transpose()?.is_some())
    }

    fn start_ffmpeg(&self, frames_per_second: u32, has_subtitles: bool) -> Result<Child> {
        let pictures = format!("-f image2pipe -c:v mjpeg -framerate {frames_per_second} -i pipe:0");
        let sound = format!("-f s16le -ar {RATE_HZ} -ac 2 -i sound");
        let captions = if has_subtitles { "-f webvtt -i captions" } else { "" };
        let arguments = ["-loglevel error", &pictures, &sound, captions, PICTURE, TRACKS];
        let mut command = Command::new("ffmpeg");
        command.current_dir(&self.folder).args(arguments.iter().flat_map(|some| some.split_whitespace()));
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(File::create(self.folder.join("log"))?);
        command.spawn().map_err(|cause| anyhow!("ffmpeg cannot be run: {cause}"))
    }
}
