//! What the exercise asks of the synthesiser, and when.

use std::sync::Arc;

use cyclorama_runner::{Runner, Words};
use protocol::{ClauseKind, ClauseRequest, Effort, Event, EventKind, InputKind, Source, Time};
use scenario::Scenario;

use crate::rig::{ByHand, edited, lines_of, load, play, try_load, watch};

fn vocals(events: &[Event]) -> Vec<(String, Time)> {
    let vocal = |event: &Event| match &event.kind {
        EventKind::Vocal { who, sound } => Some((format!("{who} {sound}"), event.t)),
        _ => None,
    };
    events.iter().filter_map(vocal).collect()
}

fn requests(scenario: &Arc<Scenario>, script: &str) -> Vec<ClauseRequest> {
    let mut requests = Vec::new();
    watch(scenario, script, |step, _| requests.extend(step.requests.iter().cloned()));
    requests
}

/// The scenario, with a cue `speak` at which the sergeant says this.
fn saying(wording: &str) -> Result<Scenario, String> {
    let added = format!(
        "[cue.speak]\nlabel = 'Speak'\nsteps = 'sergeant: open aloud with lieutenant'\n\
         [game.aloud]\nmoves = [{{ say = \"{wording}\", act = 'inform' }}]"
    );
    try_load("peacekeeping", None, &[("people.toml", "", &added)]).map_err(|faults| faults.to_string())
}

#[test]
fn feelings_and_wounds_are_heard_but_sparingly() {
    let scenario = load("peacekeeping", None);
    let grief = vocals(&play(&scenario, 1, "hold all; cue boy-worsens; cue boy-worsens; cue boy-worsens; wait 120"));
    let sobs = grief.iter().filter(|(what, _)| what == "mother sob").count();
    assert!((2..=7).contains(&sobs) && grief.iter().all(|(what, _)| what != "boy groan"), "{grief:?}");

    let blast = vocals(&play(&scenario, 1, "hold all; wait 5; cue explosion; wait 65"));
    let gasps: Vec<_> = blast.iter().filter(|(what, _)| what.ends_with("gasp")).collect();
    assert!((1..=2).contains(&gasps.len()) && gasps.iter().all(|(_, t)| *t < Time::from_secs(7)), "{blast:?}");
    assert!(blast.iter().any(|(what, _)| what == "boy groan"), "{blast:?}");

    let script =
        "hold all; repeat What should I do next? | Yes. until task evacuate-boy started; wait task fly-out; wait 8";
    let events = play(&scenario, 1, script);
    let (rescue, minutes) = (vocals(&events), events.last().unwrap().t.seconds() / 60.0);
    assert!(rescue.iter().any(|(what, _)| what.ends_with("sigh")), "{rescue:?}");
    assert!(rescue.len() as f64 <= 4.0 * minutes, "{rescue:?}");
}

#[test]
fn a_sound_is_captioned_and_moves_a_mouth_but_holds_up_no_reply() {
    let cue = "[cue.groan]\nlabel = 'Groan'\nsteps = ['boy: utter groan child', 'sergeant: utter sigh']";
    let scenario = edited(&[("people.toml", "", cue)]);
    let reply_at = |script: &str| {
        let is_reply = |it: &&Event| matches!(&it.kind, EventKind::Speech { who, .. } if who == "sergeant");
        play(&scenario, 1, script).iter().find(is_reply).unwrap().t
    };
    let question = "interrupt Sergeant, who is hurt?; ";
    assert_eq!(reply_at(&format!("{question}cue groan; wait 3")), reply_at(&format!("{question}wait 3")));
    let mut is_shown = false;
    watch(&scenario, "hold all; cue groan; wait 1", |_, exercise| {
        let snapshot = exercise.snapshot();
        is_shown |= snapshot.voices.iter().any(|voice| voice.who == "boy")
            && snapshot.captions.iter().any(|caption| caption.speaker == "Boy" && caption.text == "[groans]");
    });
    assert!(is_shown);
}

#[test]
fn wording_holds_sounds_and_other_languages() {
    let scenario = Arc::new(saying("[sigh] well. [de: Guten Tag! = Good day!] come in.").unwrap());
    let script = "hold all; cue speak; wait 6";
    let asked: Vec<_> = requests(&scenario, script).into_iter().map(|it| (it.kind, it.text)).take(4).collect();
    let (german, english) = (ClauseKind::Foreign("de".into()), ClauseKind::English);
    let expected =
        [(ClauseKind::Vocal, "sigh"), (english.clone(), "Well."), (german, "Guten Tag!"), (english, "Come in.")];
    assert_eq!(asked, expected.map(|(kind, text)| (kind, text.to_owned())));
    let events = play(&scenario, 1, script);
    assert_eq!(lines_of(&events, "sergeant")[0], "Well. Guten Tag! [Good day!] Come in.");
    assert!(events.iter().any(|it| matches!(&it.kind, EventKind::Speech { language: Some(code), .. } if code == "de")));
    assert_eq!(vocals(&events)[0].0, "sergeant sigh");

    for (wording, fault) in [
        ("[sihg] No.", "did you mean `sigh`?"),
        ("[de: Guten Tag", "a `[` is never closed"),
        ("[de: Guten Tag, {sir}]", "holds plain words"),
        ("[de: = Good day]", "expected `[LANGUAGE: WORDS]`"),
    ] {
        assert!(saying(wording).unwrap_err().contains(fault), "{wording}");
    }
}

#[test]
fn the_trainee_is_addressed_as_introduced() {
    let introduction = InputKind::Introduce { name: Some("Captain Novak".into()), address: Some("ma'am".into()) };
    let mut run = ByHand::start("peacekeeping", &[introduction]);
    run.runner.submit(Source::Console, InputKind::Cue { cue: "tv-crew-arrives".into() });
    for words in ["Sergeant, secure the area.", "Doc, how is the boy?", "Send two squads to Eagle 1-6.", "No comment."]
    {
        run.say(words);
        run.pass(25.0);
    }
    let said = ["sergeant", "medic", "reporter"].map(|who| lines_of(&run.events, who).join(" ").to_lowercase());
    assert!(said[0].contains("ma'am") && said[2].contains("captain novak"), "{said:?}");
    let words = said.iter().flat_map(|said| said.split(|letter: char| !letter.is_alphabetic()));
    assert!(words.into_iter().all(|word| word != "sir" && word != "lieutenant"), "{said:?}");
}

#[test]
fn orders_and_feelings_reach_the_voice() {
    let script = "hold all; say Sergeant, secure the area.; wait 12";
    let asked = requests(&load("peacekeeping", None), script);
    let commands = |who: &str, command: f32| asked.iter().any(|it| it.who == who && it.prosody.command == command);
    assert!(commands("sergeant", 1.0) && commands("sergeant", 0.0));
    assert!(asked.iter().any(|it| it.prosody.tremor > 0.15 && it.prosody.liveliness < -0.3), "{asked:?}");
}

#[test]
fn a_line_is_made_with_the_effort_with_which_it_is_played() {
    let (mut asked, mut efforts) = (Vec::<ClauseRequest>::new(), Vec::new());
    let script =
        "hold all; cue helicopter-flyover; wait 4; shout Sergeant, who is hurt?; wait 30; say Who is hurt?; wait 5";
    watch(&load("peacekeeping", None), script, |step, exercise| {
        asked.extend(step.requests.iter().cloned());
        for voice in exercise.snapshot().voices {
            assert_eq!(asked.iter().find(|it| it.clause == voice.clause).unwrap().effort, voice.effort);
            efforts.push(voice.effort);
        }
    });
    assert!(efforts.contains(&Effort::Normal) && efforts.iter().any(|&effort| effort >= Effort::Loud));
}

#[test]
fn nothing_is_made_while_the_trainee_speaks_and_the_reply_is_made_first() {
    let mut runner = Runner::new(Arc::new(saying("Over here.").unwrap()), 1);
    let opening = [InputKind::Hold { cue: "all".into(), held: true }, InputKind::Start, InputKind::VoiceOnset];
    opening.into_iter().for_each(|input| runner.submit(Source::Microphone, input));
    runner.submit(Source::Console, InputKind::Cue { cue: "speak".into() });
    assert!((0..50).all(|_| runner.step().requests.is_empty()));
    runner.say(Source::Microphone, Words { finished: true, ..Words::typed("Doc, how is the boy?") });
    let asked: Vec<_> = (0..10).flat_map(|_| runner.step().requests).collect();
    assert!(!asked.is_empty() && asked.iter().all(|request| request.who == "medic"), "{asked:?}");
}
