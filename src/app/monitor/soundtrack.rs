//! A stretch of a recording's sound, mixed for headphones.

use std::sync::Mutex;

use anyhow::Result;
use mixer::{OfflineMixer, SoundBank};
use protocol::{Phase, Time, View};
use recording::{Recording, StoredFile};

use super::pcm;
use super::viewing::{clause_of, snapshot_of, step_at};
use crate::content::{Folder, SOUNDS_FILE, model_files, sound_bank, sound_book};
use crate::live::Notices;
use crate::people::ModelFiles;
use crate::threads::locked;

/// So many ticks are mixed and thrown away first, so that echoes and levels are as if it had been playing.
const RUN_UP_TICKS: u64 = 40;

/// What a room needs, beside the stage, to play a recording.
pub fn staging_of(recording: &Recording, notices: &mut Notices) -> (SoundBank, ModelFiles) {
    (sounds_of(recording, notices), models_of(recording))
}

pub fn sounds_of(recording: &Recording, notices: &mut Notices) -> SoundBank {
    // Making them takes seconds, and one recording's are usually the next one's too.
    static LAST: Mutex<Option<(Vec<StoredFile>, SoundBank)>> = Mutex::new(None);
    let folder = Folder::Recorded(recording.scenario_files().to_vec());
    let made = sound_book(&folder).and_then(|book| {
        let is_source = |file: &&StoredFile| file.name == SOUNDS_FILE || book.files().any(|name| name == file.name);
        let sources: Vec<_> = recording.scenario_files().iter().filter(is_source).cloned().collect();
        let known = locked(&LAST).as_ref().filter(|(last, _)| *last == sources).map(|(_, bank)| bank.clone());
        let bank = known.map_or_else(|| sound_bank(&book, &folder), Ok)?;
        Ok(locked(&LAST).insert((sources, bank)).1.clone())
    });
    made.unwrap_or_else(|faults| {
        notices.add(format!("Only voices are played: {faults}"));
        SoundBank::default()
    })
}

pub fn models_of(recording: &Recording) -> ModelFiles {
    model_files(recording.stage(), &Folder::Recorded(recording.scenario_files().to_vec()))
}

pub struct Stretch<'a> {
    pub from: Time,
    /// Of listening, whatever the speed.
    pub ticks: u64,
    pub speed: f32,
    pub view: &'a View,
}

/// Hands over each tick's bytes in turn. What lies beyond the recording's end is silent.
pub fn mix(
    recording: &Recording,
    sounds: SoundBank,
    &Stretch { from, ticks, speed, view }: &Stretch,
    mut take: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let (mut mixer, (step, pace)) = (OfflineMixer::new(pcm::headphones(recording.stage(), sounds)), step_at(speed));
    mixer.control().set_pace(pace);
    let run_up = RUN_UP_TICKS.min(from.millis() / step.millis());
    let mut t = from - Time::from_millis(run_up * step.millis());
    for tick in 0..run_up + ticks {
        t += step;
        let mut snapshot = snapshot_of(recording, t, view);
        (snapshot.t, snapshot.phase) = (t, if t <= recording.duration() { Phase::Running } else { Phase::Paused });
        for voice in &snapshot.voices {
            // A clause that is damaged is left out, as in the venue.
            if !mixer.has_clause(voice.clause)
                && let Ok(Some(clause)) = clause_of(recording, voice.clause)
            {
                mixer.add_clause(clause.clause, &clause.sound.samples, clause.sound.sample_rate_hz);
            }
        }
        let samples = mixer.step(&snapshot);
        if tick >= run_up {
            take(&pcm::encoded(samples).collect::<Vec<_>>())?;
        }
    }
    Ok(())
}
