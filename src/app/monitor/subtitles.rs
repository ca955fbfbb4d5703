//! A recording's captions as WebVTT, for a video's subtitle track.

use std::fmt::Write;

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
