//! From a trainee's first sound to the loudspeakers falling silent, through the live parts but on a clock of samples.

use std::collections::BTreeMap;

use mixer::{Control, Engine, Setup, SoundBank};
use protocol::{ClauseKind, EventKind, InputKind, Source};
use runner::{Runner, Words};
use speech::{Endpointer, Heard, MicrophoneMode, SpokenClause, Synthesiser};
use textfile::TextFile;
use venue::Venue;

use super::talkers::{Talkers, VOICES, amplitude, orders, synthesiser, white_noise};
use super::turns::started;
use crate::support::{Sandbox, repository, turn_at_the_models};

const RATE_HZ: u32 = 16_000;
const MILLISECOND: usize = 16;
/// The sound card's period. It holds one on the way in and two on the way out.
const PERIOD: usize = 10 * MILLISECOND;
const BUFFERS_MS: usize = 30;
const ECHO_DELAY_MS: usize = 70;
const HISS_DB: f32 = -80.0;
/// The street's reverberation rings on at about 19 dB below the line.
const SILENT_DB: f32 = -16.0;

struct Room {
    runner: Runner,
    synthesiser: Synthesiser,
    /// By text.
    made: BTreeMap<String, SpokenClause>,
    mixer: (Control, Engine),
    endpointer: Endpointer,
    /// The sum of the loudspeakers, from the start.
    played: Vec<f32>,
    /// Each with its delay in samples.
    echoes: Vec<(usize, f32)>,
}

impl Room {
    fn new(leak_db: f32) -> Self {
        let runner = started();
        let venue = Venue::parse(&TextFile::new("venue.toml", "name = 'plain'")).unwrap();
        let setup = Setup::new(&venue, &runner.exercise().scenario().stage, SoundBank::default());
        // The direct sound, and reflections that are as strong together and die away in half a second.
        let reflection = |(number, chance): (usize, f32)| (number * 131, 0.46 * chance * amplitude(-(number as f32)));
        let echoes = [(0, 1.0)].into_iter().chain((1..40).zip(white_noise(7)).map(reflection));
        let at_the_microphone = |(delay, gain)| (ECHO_DELAY_MS * MILLISECOND + delay, gain * amplitude(leak_db - 3.0));
        Self {
            runner,
            synthesiser: synthesiser(&std::fs::read_to_string(repository("audio/voices.toml")).unwrap()),
            made: BTreeMap::new(),
            mixer: mixer::live(setup, RATE_HZ, 1.0),
            endpointer: Endpointer::new(RATE_HZ, MicrophoneMode::Open).unwrap(),
            played: vec![0.0; RATE_HZ as usize],
            echoes: echoes.map(at_the_microphone).collect(),
        }
    }

    /// One step of the exercise, and the two periods in which the trainee says this.
    fn pass(&mut self, voice: &[f32]) -> Vec<EventKind> {
        let ((control, engine), step) = (&mut self.mixer, self.runner.step());
        for request in &step.requests {
            let make = || self.synthesiser.synthesise(request).unwrap();
            let spoken = self.made.entry(request.text.clone()).or_insert_with(make);
            // A bystander's sob is no line, and goes on.
            if request.kind != ClauseKind::Vocal {
                control.add_clause(request.clause, &spoken.samples, spoken.rate_hz);
            }
            let answer = InputKind::Clause { clause: request.clause, timing: Some(spoken.timing.clone()) };
            self.runner.submit(Source::Synthesiser, answer);
        }
        control.update(&self.runner.exercise().snapshot());
        let (from, mut feeds) = (self.played.len(), vec![0.0; PERIOD * engine.channels()]);
        for _ in 0..2 {
            engine.render(&mut feeds, 0.0);
            self.played.extend(feeds.chunks(engine.channels()).map(|frame| frame.iter().sum::<f32>()));
        }
        let mut heard = Vec::from_iter(white_noise(from as u32).take(2 * PERIOD).map(|it| it * amplitude(HISS_DB)));
        let sounds = self.echoes.iter().map(|&(delay, gain)| (&self.played[from - delay..], gain));
        for (sound, gain) in sounds.chain([(voice, 1.0)]) {
            heard.iter_mut().zip(sound).for_each(|(sum, sample)| *sum += gain * sample);
        }
        self.endpointer.push_played(&self.played[from..], RATE_HZ).unwrap();
        for heard in self.endpointer.push(&heard) {
            match heard {
                Heard::Onset => self.runner.submit(Source::Microphone, InputKind::VoiceOnset),
                Heard::Utterance { .. } | Heard::Abandoned => {
                    self.runner.submit(Source::Microphone, InputKind::VoiceEnded)
                }
                Heard::Pause(_) | Heard::Resumed => {}
            }
        }
        step.events.into_iter().map(|event| event.kind).collect()
    }

    fn wait_ms(&mut self, millis: usize) {
        (0..millis / 20).for_each(|_| drop(self.pass(&[])));
    }

    /// Returns as the answer begins.
    fn ask(&mut self) {
        self.runner.say(Source::Console, Words::typed("Sergeant, what happened?"));
        let is_answer = |event: &EventKind| matches!(event, EventKind::Speech { who, .. } if who == "sergeant");
        assert!((0..500).any(|_| self.pass(&[]).iter().any(is_answer)));
    }
}

/// In rising order. The trainee is as loud at the microphone as the sergeant is played.
fn delays_ms(leak_db: f32) -> Vec<usize> {
    let (_turn, sandbox) = (turn_at_the_models(), Sandbox::new());
    let (mut talkers, mut room) = (Talkers::new(), Room::new(leak_db));
    // The room's echo is learnt from one whole answer.
    room.ask();
    room.wait_ms(8000);
    let level_db = speech::voice_level_db(&room.played, RATE_HZ);
    let mut delays_ms = Vec::new();
    for (number, order) in orders().iter().take(2 * VOICES.len()).enumerate() {
        let words =
            talkers.say(&sandbox, VOICES[number % VOICES.len()], order["text"].as_str().unwrap(), RATE_HZ, level_db);
        room.ask();
        room.wait_ms(400 + 40 * number);
        let from = room.played.len();
        let events = Vec::from_iter(words.chunks(2 * PERIOD).flat_map(|voice| room.pass(voice)));
        assert!(events.iter().any(|event| matches!(event, EventKind::Interrupted { .. })), "{order}");
        let sounds = |period: &[f32]| speech::voice_level_db(period, RATE_HZ) > level_db + SILENT_DB;
        let periods = room.played[from..].chunks(PERIOD).rposition(sounds).map_or(0, |last| last + 1);
        delays_ms.push(periods * PERIOD / MILLISECOND + BUFFERS_MS);
        room.wait_ms(1500);
    }
    println!("the line was silent after {delays_ms:?} ms");
    delays_ms.sort();
    delays_ms
}

#[test]
fn a_character_falls_silent_within_300_ms_of_the_trainee_s_first_sound() {
    assert!(delays_ms(-30.0).iter().all(|&delay_ms| delay_ms <= 300));
}

#[test]
fn loudspeakers_that_are_nearly_as_loud_as_the_trainee_seldom_delay_that() {
    let delays_ms = delays_ms(-10.0);
    assert!(delays_ms[delays_ms.len() * 2 / 3] <= 300);
}
