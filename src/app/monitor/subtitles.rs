//! A recording's captions as WebVTT, for a video's subtitle track.

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use protocol::{Caption, Time};
use recording::Recording;

const STEP_MS: usize = 100;

/// Nothing if nobody speaks in the stretch.
pub fn subtitles(recording: &Recording, from: Time, until: Time) -> Option<String> {
    let times = (from.millis()..until.millis()).step_by(STEP_MS).map(Time::from_millis);
    let mut changes: Vec<_> = times.map(|t| (t, recording.snapshot_at(t).captions)).collect();
    changes.dedup_by(|later, earlier| later.1 == earlier.1);
    changes.push((until, Vec::new()));
    let mut cues = String::new();
    for ((start, captions), (end, _)) in changes.iter().zip(&changes[1..]).filter(|(now, _)| !now.1.is_empty()) {
        let lines: Vec<_> = captions.iter().map(line).collect();
        _ = writeln!(cues, "\n{} --> {}\n{}", stamp(*start - from), stamp(*end - from), lines.join("\n"));
    }
    (!cues.is_empty()).then(|| format!("WEBVTT\n{cues}"))
}

/// Marks an MP4's last track as off until it is asked for, since the captions are in the picture too. ffmpeg always
/// enables the first track of each kind.
pub fn switch_off(path: &Path) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let mut within = 0..file.metadata()?.len();
    for wanted in [b"moov", b"trak", b"tkhd"] {
        let (mut at, end, mut header) = (within.start, within.end, [0; 8]);
        within = 0..0;
        while at < end {
            file.seek(SeekFrom::Start(at))?;
            file.read_exact(&mut header)?;
            let size = u64::from_be_bytes(header) >> 32;
            if header.ends_with(wanted) {
                within = at + 8..at + size;
            }
            // Only the samples' box has a size of another form, and it comes last.
            at = if size < 8 { end } else { at + size };
        }
    }
    if within.is_empty() {
        return Ok(());
    }
    // Its flags follow a byte of version. They now say that it is in the movie, and no more.
    file.seek(SeekFrom::Start(within.start + 1))?;
    file.write_all(&[0, 0, 2])
}

fn stamp(t: Time) -> String {
    let ms = t.millis();
    format!("{:02}:{:02}:{:02}.{:03}", ms / 3_600_000, ms / 60_000 % 60, ms / 1000 % 60, ms % 1000)
}

fn line(Caption { speaker, text, radio }: &Caption) -> String {
    let written = format!("{speaker}{}: {text}", if *radio { " (radio)" } else { "" });
    let plain = |letter: char| match letter {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        // Inside ffmpeg these are markup, and it has no sure way to escape them, so look-alikes stand in.
        '{' => "｛".into(),
        '}' => "｝".into(),
        '\\' => "＼".into(),
        _ if letter.is_control() => " ".into(),
        _ => letter.to_string(),
    };
    written.trim_start_matches(": ").chars().map(plain).collect()
}
