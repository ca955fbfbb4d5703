//! Pictures and sound of recordings. No request depends on another, so any number of consoles can review.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use anyhow::{Result, anyhow};
use mixer::SoundBank;
use protocol::{Id, TICK, Time, View};
use recording::Recording;
use remote::{Refusal, Route};
use schemars::JsonSchema;
use serde::Deserialize;

use super::pcm;
use super::soundtrack::{self, Stretch, models_of, sounds_of};
use super::studio::{self, Shot};
use super::viewing::{check_view, snapshot_of};
use crate::archive::Library;
use crate::live::Notices;
use crate::phonemes::RecentPhonemes;
use crate::set::Staging;
use crate::threads::{SOUND_NICENESS, Seats, at_low_priority, locked};

const WIDTHS: RangeInclusive<u32> = 64..=3840;
const HEIGHTS: RangeInclusive<u32> = 36..=2160;
const BROWSER_WIDTHS: RangeInclusive<u32> = 64..=1920;
const SECONDS: RangeInclusive<f64> = 0.02..=10.0;
/// The sounds and models of so many recordings are kept at hand.
const MOST_PREPARED: usize = 4;

#[derive(Deserialize, JsonSchema)]
struct Query {
    recording: String,
    t: Time,
    #[serde(default)]
    from: Eyes,
    /// With `from=character`.
    who: Option<Id>,
    /// With `from=free`.
    x: Option<f32>,
    y: Option<f32>,
    z: Option<f32>,
    #[serde(default)]
    yaw_deg: f32,
    #[serde(default)]
    pitch_deg: f32,
    /// Of a frame, which is 16:9. By default 640.
    width: Option<u32>,
    #[serde(default)]
    captions: bool,
    /// Of a stretch, as it is listened to. By default 4.
    seconds: Option<f64>,
    speed: Option<f32>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Eyes {
    #[default]
    Trainee,
    Character,
    Free,
}

struct Reviews {
    library: Library,
    /// The one that was used last comes first.
    prepared: Mutex<VecDeque<(Weak<Recording>, Arc<Prepared>)>>,
    frames: Seats<8>,
    stretches: Seats<4>,
}

#[derive(Default)]
struct Prepared {
    staging: OnceLock<Arc<Staging>>,
    sounds: OnceLock<SoundBank>,
}

pub fn routes(library: &Library) -> [Route; 2] {
    let (prepared, frames, stretches) = Default::default();
    let reviews = Arc::new(Reviews { library: library.clone(), prepared, frames, stretches });
    let for_sound = reviews.clone();
    let summary = "A stretch of a recording's sound: 16-bit stereo at 48 kHz, with the low byte first";
    [
        Route::file("/monitor/frame", "A moment of a recording, as a JPEG", move |query| {
            reviews.frame(&query).map(studio::download)
        }),
        Route::file("/monitor/stretch", summary, move |query| for_sound.stretch(&query).map(pcm::download)),
    ]
}

/// JPEGs of what the trainee saw, without captions.
pub fn stills(recording: &Recording, times: &[Time], size: [u32; 2]) -> Result<Vec<Vec<u8>>> {
    check_size(size)?;
    let (staging, mut phonemes) = (staging(recording), RecentPhonemes::default());
    let still = |&t: &Time| {
        let shot = shot_of(recording, t.min(recording.duration()), &View::Trainee, &mut phonemes);
        Ok(studio::draw(&staging, Shot { size, is_fine: true, film: "stills".into(), ..shot })?.jpeg)
    };
    times.iter().map(still).collect()
}

pub fn check_size([width, height]: [u32; 2]) -> Result<()> {
    let fault = |cause| anyhow!("{width}×{height} cannot be drawn: {cause}");
    within("the width", width, &WIDTHS).and(within("the height", height, &HEIGHTS)).map(drop).map_err(fault)
}

pub fn staging(recording: &Recording) -> Arc<Staging> {
    Arc::new(Staging { stage: recording.stage().clone(), models: models_of(recording) })
}

pub fn shot_of(recording: &Recording, t: Time, view: &View, phonemes: &mut RecentPhonemes) -> Shot {
    let snapshot = snapshot_of(recording, t, view);
    for voice in &snapshot.voices {
        if !phonemes.contains(voice.clause)
            && let Ok(Some(clause)) = recording.clause(voice.clause)
        {
            phonemes.add(&clause);
        }
    }
    Shot { phonemes: phonemes.of_voices_in(&snapshot), snapshot: snapshot.into(), ..Shot::default() }
}

pub fn within<T: PartialOrd + std::fmt::Display>(
    what: &str,
    value: T,
    range: &RangeInclusive<T>,
) -> Result<T, Refusal> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(Refusal::Invalid(format!("{what} must be from {} to {}", range.start(), range.end()))),
    }
}

impl Reviews {
    fn frame(&self, query: &Query) -> Result<Vec<u8>, Refusal> {
        let (_seat, width) = (self.frames.take()?, within("`width`", query.width.unwrap_or(640), &BROWSER_WIDTHS)?);
        let (recording, prepared, view) = self.open(query)?;
        let shot = shot_of(&recording, query.t, &view, &mut RecentPhonemes::default());
        let (size, film) = ([width, width * 9 / 16], format!("{} {:?}", query.recording, query.who));
        let staging = prepared.staging.get_or_init(|| staging(&recording));
        Ok(studio::draw_for_browser(staging, Shot { size, film, captions: query.captions, ..shot })?.jpeg)
    }

    fn stretch(&self, query: &Query) -> Result<Vec<u8>, Refusal> {
        let _seat = self.stretches.take()?;
        let ticks = (within("`seconds`", query.seconds.unwrap_or(4.0), &SECONDS)? / TICK.seconds()).round() as u64;
        let speed = within("`speed`", query.speed.unwrap_or(1.0), &protocol::limits::REVIEW_SPEEDS)?;
        let ((recording, prepared, view), mut bytes) = (self.open(query)?, Vec::new());
        let mixed = at_low_priority(SOUND_NICENESS, || {
            let sounds = prepared.sounds.get_or_init(|| sounds_of(&recording, &mut Notices::default())).clone();
            soundtrack::mix(&recording, sounds, &Stretch { from: query.t, ticks, speed, view: &view }, |more| {
                bytes.extend_from_slice(more);
                Ok(())
            })
        });
        mixed.map(|()| bytes).map_err(|cause| Refusal::Failed(cause.to_string()))
    }

    fn open(&self, query: &Query) -> Result<(Arc<Recording>, Arc<Prepared>, View), Refusal> {
        let (view, recording) = (query.view()?, self.library.open(&query.recording)?);
        check_view(&recording, &view).map_err(Refusal::Invalid)?;
        if query.t > recording.duration() {
            return Err(Refusal::Invalid(format!("the recording ends at {} s", recording.duration().seconds())));
        }
        let (mut all, weak) = (locked(&self.prepared), Arc::downgrade(&recording));
        let known = all.iter().position(|(known, _)| known.ptr_eq(&weak)).and_then(|index| all.remove(index));
        let prepared = known.unwrap_or_default().1;
        all.push_front((weak, prepared.clone()));
        all.truncate(MOST_PREPARED);
        Ok((recording, prepared, view))
    }
}

impl Query {
    fn view(&self) -> Result<View, Refusal> {
        let Self { yaw_deg, pitch_deg, .. } = *self;
        match (self.from, self.who.clone(), [self.x, self.y, self.z]) {
            (Eyes::Trainee, ..) => Ok(View::Trainee),
            (Eyes::Character, Some(who), _) => Ok(View::Character { who }),
            (Eyes::Free, _, [Some(x), Some(y), Some(z)]) => Ok(View::Free { x, y, z, yaw_deg, pitch_deg }),
            (Eyes::Character, ..) => Err(Refusal::Invalid("`from=character` needs `who`".into())),
            (Eyes::Free, ..) => Err(Refusal::Invalid("`from=free` needs `x`, `y` and `z`".into())),
        }
    }
}
