//! How the characters sound.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use protocol::{ClauseKind, ClauseRequest, Effort, Prosody};
use runner::{Runner, Script, Step, Surroundings};
use scenario::{Emotion, Keyword, LoadOptions, Scenario};
use serde_json::json;
use speech::{Recogniser, RecognitionModel, SPEECH_RATE_HZ, Synthesiser, Voices, WorkerCommand};
use textfile::TextFile;

use crate::support::{Sandbox, find, json_lines, repository, turn_at_the_models};

const SCRIPTS: [&str; 5] = ["praised", "mother", "silence", "split-overruled", "blame"];
/// Each clip holds one speaker, and this much speech or a clause more.
const CLIP_S: usize = 6;
const PAUSE: usize = SPEECH_RATE_HZ as usize * 3 / 10;

#[derive(Default)]
struct Asked(Vec<ClauseRequest>);

impl Surroundings for Asked {
    fn synthesise(&mut self, request: &ClauseRequest) -> Result<Option<protocol::ClauseTiming>, String> {
        self.0.push(request.clone());
        Ok(None)
    }

    fn stepped(&mut self, _: &Step, _: &runner::Exercise) -> Result<(), String> {
        Ok(())
    }
}

fn peacekeeping() -> Arc<Scenario> {
    let folder = |path: &str| if path.starts_with("common/") { "scenarios" } else { "scenarios/peacekeeping" };
    let read = |path: &str| TextFile::read(&repository(folder(path)).join(path));
    Arc::new(Scenario::load(&read, &LoadOptions::default()).unwrap())
}

/// By speaker, each different English clause that is said in some whole runs, in order.
fn clauses_said(scenario: &Arc<Scenario>) -> BTreeMap<String, Vec<ClauseRequest>> {
    let (mut asked, mut seen, mut by_speaker) = (Asked::default(), BTreeSet::new(), BTreeMap::<_, Vec<_>>::new());
    for name in SCRIPTS {
        let file = TextFile::read(&repository(&format!("scenarios/peacekeeping/scripts/{name}.txt"))).unwrap();
        Script::parse(file, scenario).unwrap().play(&mut Runner::new(scenario.clone(), 1), &mut asked).unwrap();
    }
    for request in asked.0.into_iter().filter(|it| it.kind == ClauseKind::English && seen.insert(it.text.clone())) {
        by_speaker.entry(request.who.to_string()).or_default().push(request);
    }
    by_speaker
}

/// Lower case, with numbers digit by digit, and with the scenario's respellings undone.
fn words(text: &str, scenario: &Scenario) -> Vec<String> {
    const DIGITS: [&str; 10] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let mut text = text.to_lowercase().replace('\'', "");
    scenario.pronunciations.iter().for_each(|(written, aloud)| text = text.replace(aloud, written));
    for (digits, ordinal) in [("1st", "first"), ("2nd", "second"), ("3rd", "third"), ("4th", "fourth")] {
        text = text.replace(digits, ordinal);
    }
    (0..).zip(DIGITS).for_each(|(digit, name)| text = text.replace(&format!("{digit}"), &format!(" {name} ")));
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// Substitutions, deletions and insertions.
fn word_errors(said: &[String], heard: &[String]) -> usize {
    let mut row: Vec<usize> = (0..=heard.len()).collect();
    for word in said {
        let mut next = vec![row[0] + 1];
        for (index, other) in heard.iter().enumerate() {
            next.push((row[index] + usize::from(word != other)).min(row[index + 1] + 1).min(next[index] + 1));
        }
        row = next;
    }
    row[heard.len()]
}

/// For each style, its name, the words that Whisper got wrong, and the words said. The styles share the clips out.
fn transcribe_in_every_style(clips_a_style: usize) -> Vec<(&'static str, usize, usize)> {
    let (_turn, scenario) = (turn_at_the_models(), peacekeeping());
    let command = WorkerCommand::new(env!("CARGO_BIN_EXE_cyclorama"), ["speech-worker"]);
    let voices = Voices::parse(&TextFile::read(&repository("audio/voices.toml")).unwrap()).unwrap();
    let mut synthesiser = Synthesiser::new(command.clone(), voices);
    let mut recogniser = Recogniser::new(command, "base".parse::<RecognitionModel>().unwrap(), "");
    let (runner, said) = (Runner::new(scenario.clone(), 1), clauses_said(&scenario));
    let mut speakers: Vec<_> = said.values().filter(|clauses| clauses.len() >= 4).map(|it| it.iter().cycle()).collect();

    let efforts =
        [("normal", Effort::Normal), ("raised", Effort::Raised), ("loud", Effort::Loud), ("shout", Effort::Shout)];
    let efforts = efforts.map(|(name, effort)| (name, effort, None, 0.0));
    let emotions = Emotion::ALL.iter().map(|&(name, emotion)| (name, Effort::Normal, Some((emotion, 1.0)), 0.0));
    let mixed = [
        ("command", Effort::Normal, None, 1.0),
        ("angry shouted command", Effort::Shout, Some((Emotion::Anger, 1.0)), 1.0),
    ];
    let (mut turn, count) = (0, speakers.len());
    let score = |(name, effort, shown, command)| {
        let (mut wrong, mut total) = (0, 0);
        for _ in 0..clips_a_style {
            let (mut samples, mut said) = (Vec::new(), Vec::new());
            turn += 1;
            while samples.len() < CLIP_S * SPEECH_RATE_HZ as usize {
                let request = speakers[turn % count].next().unwrap();
                let mind = runner.exercise().mind(scenario.entities.find(&request.who).unwrap()).unwrap();
                let prosody = Prosody { command, ..mind.prosody_showing(shown) };
                samples.extend(
                    synthesiser.synthesise(&ClauseRequest { effort, prosody, ..request.clone() }).unwrap().samples,
                );
                samples.extend([0.0; PAUSE]);
                said.extend(words(&request.text, &scenario));
            }
            let heard = words(&recogniser.transcribe_recording(&samples, SPEECH_RATE_HZ).unwrap().text, &scenario);
            let errors = word_errors(&said, &heard);
            if errors > 0 {
                println!(
                    "  {name}, speaker {}\n    said  {}\n    heard {}",
                    turn % count,
                    said.join(" "),
                    heard.join(" ")
                );
            }
            (wrong, total) = (wrong + errors, total + said.len());
        }
        println!("{name}: {wrong} of {total} words wrong, {:.1}%", 100.0 * wrong as f64 / total as f64);
        (name, wrong, total)
    };
    efforts.into_iter().chain(emotions).chain(mixed).map(score).collect()
}

#[test]
fn whisper_makes_out_the_characters_lines() {
    let scores = transcribe_in_every_style(1);
    let (wrong, total) = scores.iter().fold((0, 0), |sum, score| (sum.0 + score.1, sum.1 + score.2));
    assert!(10 * wrong < total, "{scores:?}");
}

#[test]
#[ignore = "it takes minutes: scripts/acceptance voices"]
fn whisper_makes_out_the_characters_lines_in_each_style() {
    let scores = transcribe_in_every_style(8);
    assert!(scores.iter().all(|(_, wrong, total)| 10 * wrong < *total), "{scores:?}");
}

#[test]
fn every_speaking_character_has_a_voice_of_their_own() {
    let scenario = peacekeeping();
    let others = scenario.entities.keys().filter(|&who| who != scenario.trainee);
    let voices: Vec<_> = others.filter_map(|who| Some(&scenario.role(who)?.voice)).collect();
    assert_eq!(voices.iter().collect::<BTreeSet<_>>().len(), voices.len(), "{voices:?}");
}

/// A scenario in which a guard says this line when the cue `greet` fires.
fn gatehouse(sandbox: &Sandbox, line: &str, more: &str, voices: &str) {
    let scenario = format!(
        "[scenario]\ntitle = 'Gatehouse'\ntrainee = 'visitor'\naide = 'guard'\n\
         include = ['common/english.toml', 'common/wording.toml']\n\
         [ending.over]\nwhen = 'time > 600'\nheadline = 'Over'\n\
         [person.visitor]\nat = [0, 0]\n[person.guard]\nat = [0, -2]\nvoice = 'man-1'\n\
         [cue.greet]\nsteps = 'guard: open greeting with visitor'\n\
         [game.greeting]\nmoves = [{{ say = \"{line}\" }}]\n{more}"
    );
    sandbox.write("gate/scenario.toml", scenario);
    sandbox.write("gate/voices.toml", voices);
}

#[test]
fn a_recorded_line_is_played_in_place_of_synthesis_and_kept_in_the_recording() {
    let (_turn, sandbox, line) = (turn_at_the_models(), Sandbox::new(), "Stop there! Show me your pass.");
    gatehouse(&sandbox, line, "", "[recorded.man-1]\n'stop there, show me your pass' = 'stop.wav'");
    sandbox.speak_into("gate/stop.wav", line);
    let printed = sandbox.succeed("play gate - --json --audio out.wav --record run.mcap", "cue greet\nwait 5");
    find(&json_lines(&printed), &json!({"type": "speech", "who": "guard", "text": line}));

    let recording = recording::Recording::open(&sandbox.path("run.mcap")).unwrap();
    let stored = recording.scenario_files().iter().find(|file| file.name == "stop.wav").unwrap();
    assert!(stored.bytes[..] == std::fs::read(sandbox.path("gate/stop.wav")).unwrap());
    let clause = recording.clause(protocol::ClauseId(0)).unwrap().unwrap();
    assert_eq!(clause.words.len(), 6);
    // The speaker of the file rests between the sentences for longer than any synthesised clause does.
    assert!((clause.words[2].start - clause.words[1].end).millis() > 280, "{:?}", clause.words);
    assert!(clause.phonemes.len() > 12);
}

#[test]
fn check_finds_faults_in_recordings_pronunciations_and_languages() {
    let sandbox = Sandbox::new();
    gatehouse(&sandbox, "Stop.", "", "");
    sandbox.speak_into("gate/stop.wav", "Stop.");
    for (lines, fault) in [
        ("Stop = 'lost.wav'", "voices.toml:2: `lost.wav` cannot be read"),
        ("Stop = 'voices.toml'", "voices.toml:2: `voices.toml` is not a WAV"),
        ("Stop = '../stop.wav'", "is outside the scenario's folder"),
        ("'Stop, {sir}' = 'stop.wav'", "no blanks"),
        ("'[sigh] Stop' = 'stop.wav'", "a recording of its own"),
        ("Stop = 'stop.wav'\n'stop!' = 'stop.wav'", "voices.toml:3: this line is recorded twice"),
    ] {
        gatehouse(&sandbox, "Stop.", "", &format!("[recorded.man-1]\n{lines}"));
        sandbox.run("check gate", "").assert_fails(1, &[fault]);
    }
    gatehouse(&sandbox, "[zz: Halt!]", "[pronounce]\npass = '/pAs a/'", "");
    sandbox
        .run("check gate", "")
        .assert_fails(1, &["scenario.toml:17: espeak-ng has no language `zz`", "scenario.toml:19: `A` is not"]);
}
