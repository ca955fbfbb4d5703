//! Noise, names and clicks on one loudspeaker at a time.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use audio_io::SoundSystem;
use mixer::{Audio, Setup};
use protocol::{ClauseId, ClauseRequest};
use serde::{Deserialize, Serialize};
use speech::{Synthesiser, Voices};
use venue::{Loudspeaker, Sound};

use crate::content::built_in_voices;
use crate::live::Notices;
use crate::workers;

const NOISE_ON_A_WALK: Duration = Duration::from_secs(2);
const FLASH_EVERY: Duration = Duration::from_secs(1);
const FLASH_LASTS: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[schemars(rename = "TestSignal")]
#[serde(tag = "signal", rename_all = "kebab-case")]
pub enum Signal {
    Silence,
    /// Its name, and then noise until something else is asked for. The ears of headphones count after the loudspeakers.
    Noise {
        loudspeaker: usize,
    },
    /// The same on each in turn, from this one on.
    Walk {
        loudspeaker: usize,
    },
    /// A click on the first, with a flash, every second.
    Flash,
}

pub struct SoundCheck {
    pub system: Option<SoundSystem>,
    pub signal: Signal,
    pub names: Vec<String>,
    /// Let go once it has failed.
    speaker: Option<(Synthesiser, String)>,
    /// How many of a loudspeaker's name and noise have been started.
    steps_taken: u8,
    next_step: Instant,
}

impl SoundCheck {
    pub fn open(setup: Setup, notices: &mut Notices) -> Result<Self> {
        let (names, voices) = (names_of(&setup.sound), Voices::parse(&built_in_voices())?);
        let voice = voices.names().next().unwrap_or_default().to_owned();
        let opened = setup.sound.play.then(|| SoundSystem::open(setup, 1.0));
        let system = opened.and_then(|it| it.map_err(|cause| notices.add(format!("There is no sound: {cause}"))).ok());
        let speaker = Some((workers::synthesiser_of(voices)?, voice));
        Ok(Self { system, signal: Signal::Silence, names, speaker, steps_taken: 0, next_step: Instant::now() })
    }

    pub fn play(&mut self, signal: Signal) -> Result<()> {
        match (&mut self.system, signal) {
            (_, Signal::Noise { loudspeaker } | Signal::Walk { loudspeaker }) if loudspeaker >= self.names.len() => {
                return Err(anyhow!("the loudspeakers are numbered from 0 to {}", self.names.len() - 1));
            }
            (Some(system), _) => system.stop_test(),
            (None, Signal::Silence) => {}
            (None, _) => return Err(anyhow!("there is no sound device")),
        }
        (self.signal, self.steps_taken, self.next_step) = (signal, 0, Instant::now());
        Ok(())
    }

    /// While a flash is wanted: whether it is lit.
    pub fn flash(&self) -> Option<bool> {
        let since_lit = (Instant::now() + FLASH_EVERY / 2).checked_duration_since(self.next_step);
        (self.signal == Signal::Flash).then(|| since_lit.is_some_and(|since| since < FLASH_LASTS))
    }

    /// Gives the name of a loudspeaker that it has just come to.
    pub fn advance(&mut self, notices: &mut Notices) -> Option<&str> {
        self.system.as_mut()?.poll();
        let now = Some(Instant::now()).filter(|now| *now >= self.next_step)?;
        match self.signal {
            Signal::Flash => {
                self.system.as_mut()?.test_click(0, now + FLASH_EVERY / 2);
                self.next_step = now + FLASH_EVERY;
            }
            Signal::Noise { loudspeaker } | Signal::Walk { loudspeaker } if self.steps_taken == 0 => {
                let name = self.spoken(loudspeaker, notices);
                let seconds = name.as_ref().map_or(0.0, |name| name.samples.len() as f32 / name.sample_rate as f32);
                let system = self.system.as_mut()?;
                name.inspect(|name| system.test_clip(loudspeaker, name));
                (self.steps_taken, self.next_step) = (1, Instant::now() + Duration::from_secs_f32(seconds));
                return Some(&self.names[loudspeaker]);
            }
            Signal::Noise { loudspeaker } | Signal::Walk { loudspeaker } if self.steps_taken == 1 => {
                self.system.as_mut()?.test_noise(loudspeaker);
                (self.steps_taken, self.next_step) = (2, now + NOISE_ON_A_WALK);
            }
            Signal::Walk { loudspeaker } => {
                let is_last = loudspeaker + 1 == self.names.len();
                self.play(if is_last { Signal::Silence } else { Signal::Walk { loudspeaker: loudspeaker + 1 } })
                    .ok()?;
            }
            Signal::Noise { .. } | Signal::Silence => {}
        }
        None
    }

    fn spoken(&mut self, loudspeaker: usize, notices: &mut Notices) -> Option<Audio> {
        let (synthesiser, voice) = self.speaker.as_mut()?;
        let request = ClauseRequest {
            clause: ClauseId(loudspeaker as u32),
            who: Default::default(),
            voice: voice.as_str().into(),
            text: format!("{}.", self.names[loudspeaker]),
            effort: Default::default(),
            prosody: Default::default(),
            kind: Default::default(),
        };
        let spoken =
            synthesiser.synthesise(&request).map_err(|cause| notices.add(format!("No names are spoken: {cause}")));
        self.speaker.take_if(|_| spoken.is_err());
        spoken.ok().map(|spoken| Audio { samples: spoken.samples, sample_rate: spoken.rate_hz })
    }
}

fn names_of(sound: &Sound) -> Vec<String> {
    let numbered =
        sound.layout.loudspeakers().iter().zip(1..).map(|(one, number)| format!("{number}, {}", place_of(one)));
    let ears = sound.headphones.iter().flat_map(|_| ["Left ear", "Right ear"].map(String::from));
    numbered.chain(ears).collect()
}

fn place_of(one: &Loudspeaker) -> String {
    if one.subwoofer {
        return "subwoofer".into();
    }
    let azimuth_deg = protocol::turn_between_deg(0.0, one.azimuth_deg);
    let side = if azimuth_deg > 0.0 { "left" } else { "right" };
    let around = match azimuth_deg.abs() {
        ..5.0 => "centre".into(),
        ..60.0 => format!("front {side}"),
        ..105.0 => format!("side {side}"),
        ..175.0 => format!("rear {side}"),
        _ => "rear".into(),
    };
    match one.elevation_deg {
        75.0.. => "overhead".into(),
        15.0.. => format!("upper {around}"),
        ..-15.0 => format!("lower {around}"),
        _ => around,
    }
}
