//! What the instructor does to a running exercise.

use protocol::{EffectKind, Event, EventKind, InputKind, Instruction, Placeable, Readings, Source, Time};

use crate::rig::{ByHand, body, lines_of, load, play, snapshots, watch};

fn run(script: &str) -> Vec<Event> {
    play(&load("peacekeeping", None), 1, &format!("hold all; {script}"))
}

#[test]
fn natural_calls_change_beliefs_and_others_change_nothing() {
    let calls: [(&str, &[&str]); 18] = [
        ("base: Medevac is delayed ten minutes", &["The medevac is delayed"]),
        ("base: Eagle 2-6, be advised, the helicopter is running late. Over.", &["The medevac is delayed"]),
        ("medevac: We are held up", &["The medevac is delayed"]),
        ("medevac: eagle two six this is dustoff we are on our way", &["The medevac is on its way"]),
        ("eagle-1-6: We are taking fire, need help now", &["Eagle 1-6 is taking fire"]),
        ("eagle-1-6: Under fire! Under fire!", &["Eagle 1-6 is taking fire"]),
        (
            "base: 1-6 has been driven out of town and the chopper is delayed",
            &["Eagle 1-6 has been driven out of the town", "The medevac is delayed"],
        ),
        ("base: The landing zone is not secure", &["The landing zone isn't secure yet"]),
        // Everyone on the pilot's net knows that already.
        ("medevac: The landing zone is not secure", &[]),
        ("base: LZ is secure", &["The landing zone is secure"]),
        ("base: The medevac is not delayed.", &["The medevac is on time"]),
        ("medic: Sir, the kid is dying!", &["The team is losing the boy"]),
        ("base: Secure the landing zone.", &[]),
        ("base: Is the landing zone secure?", &[]),
        ("base: Call me when the landing zone is secure.", &[]),
        ("medevac: I need the landing zone secured.", &[]),
        ("eagle-1-6: We are taking a break.", &[]),
        ("base: The mail is delayed.", &[]),
    ];
    let scenario = load("peacekeeping", None);
    let fault = |(call, expected): (&str, &[&str])| {
        let events = play(&scenario, 1, &format!("hold all; wait 2; voice {call}; wait quiet"));
        let told = events.into_iter().filter_map(|event| match event.kind {
            EventKind::Informed { who, beliefs, .. } => Some((who.is_empty(), beliefs)),
            _ => None,
        });
        match &told.collect::<Vec<_>>()[..] {
            [(nobody, beliefs)] if *nobody == expected.is_empty() && beliefs == expected => None,
            told => Some(format!("{call}: {told:?}")),
        }
    };
    assert_eq!(calls.into_iter().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_call_reaches_only_its_net_and_can_be_asked_for_again() {
    let events = run(
        "voice base: Medevac is delayed.; wait quiet; expect medic learns; expect no squad-1 learns; say Say again?; wait quiet",
    );
    assert_eq!(lines_of(&events, "base"), ["Medevac is delayed."; 2]);
}

#[test]
fn a_take_is_asked_for_in_place_of_synthesis() {
    let mut run = ByHand::start("peacekeeping", &[]);
    let speak = Instruction::Speak {
        who: "base".into(),
        to: None,
        text: "Hello there. Out.".into(),
        readings: Readings::default(),
        take: Some(7),
    };
    run.runner.submit(Source::Console, InputKind::Instruction(speak));
    let kinds: Vec<_> =
        (0..5).flat_map(|_| run.runner.step().requests).filter(|it| it.who == "base").map(|it| it.kind).collect();
    assert_eq!(kinds, [protocol::ClauseKind::Take(7)]);
}

#[test]
fn a_character_that_is_taken_over_offers_its_lines_and_has_no_backlog() {
    let (scenario, mut offered) = (load("peacekeeping", None), Vec::new());
    let script = "hold all; take-over sergeant; say Send two squads to Eagle 1-6.; wait 3";
    watch(&scenario, script, |_, exercise| {
        if exercise.now().millis() % 500 == 0 {
            offered.push(exercise.mind_views().remove(0).lines);
        }
    });
    let lines = offered.pop().unwrap();
    assert_eq!(lines, offered.pop().unwrap());
    assert!(lines[0].intended && lines[0].text.contains("Shall I?") && lines.len() > 3, "{lines:?}");

    // The objection, once picked, opens the same exchange as ever.
    run(
        "take-over sergeant; say Send two squads to Eagle 1-6.; wait 3; choose sergeant Shall I?; wait quiet; hand-back sergeant; \
        say That's an order.; wait for task reinforce-eagle-1-6 started",
    );
    let events =
        run("take-over sergeant; say Secure the area.; say Who is hurt?; cue tv-crew-arrives; hold all; wait 120; \
        hand-back sergeant; wait 15; expect no task secure-area ordered");
    assert_eq!(lines_of(&events, "sergeant"), [""; 0]);
    run("take-over sergeant; wait 5; hand-back sergeant; say Secure the area.; wait for task secure-area started");
}

#[test]
fn a_station_that_is_handed_back_finishes_its_business() {
    run(
        "say Call a medevac.; wait for base acts ask boy-condition; take-over base; wait 60; expect no base acts ask; hand-back base; \
        wait for fact medevac.launched",
    );
}

#[test]
fn temperament_changes_what_is_felt_and_shown() {
    let shown = |script: &str| {
        let mut last = None;
        watch(
            &load("peacekeeping", None),
            &format!("hold all; wait 2; {script}; place explosion 20 -20; wait 2"),
            |_, exercise| {
                last = body(&exercise.snapshot(), "sergeant").unwrap().demeanour.as_ref().unwrap().emotion.clone();
            },
        );
        last
    };
    assert_eq!([shown(""), shown("temper sergeant stability -1")], [Some("hope".into()), Some("fear".into())]);
}

#[test]
fn a_fact_is_learnt_by_those_who_can_perceive_it_and_can_be_taken_back() {
    let mut wrong = Vec::new();
    let script = "hold all; take-over medic; set boy.condition failing; set boy.condition stable; wait 1";
    watch(&load("peacekeeping", None), script, |_, exercise| {
        let is_wrong = |it: &protocol::BeliefView| it.fact == "boy.condition" && it.is_true == Some(false);
        wrong = exercise
            .mind_views()
            .into_iter()
            .filter(|view| view.beliefs.iter().any(is_wrong))
            .map(|it| it.who)
            .collect();
    });
    assert_eq!(wrong, ["sergeant"]);
}

#[test]
fn an_explosion_is_heard_seen_and_felt_at_its_point() {
    let last = snapshots(
        "peacekeeping",
        "hold all; place explosion -30 12; wait 1; expect osc /room/shaker; expect medic feels fear over 0.5",
        |_| true,
    )
    .into_iter()
    .rev()
    .nth(1)
    .unwrap();
    let blast = last.effects.iter().find(|effect| effect.kind == EffectKind::Blast).unwrap();
    let sound = last.sounds.iter().find(|sound| sound.sound == "explosion").unwrap();
    assert_eq!((blast.position.to_array(), sound.position.unwrap().x), ([-30.0, 0.0, 12.0], -30.0));
    assert!(body(&last, "sergeant").unwrap().gaze.unwrap().distance(blast.position) < 2.0);
}

#[test]
fn a_sound_masks_speech_near_it_and_then_ends() {
    run(
        "place sound helicopter -2 -4; say Secure the area.; expect sergeant misses; wait 10; say Secure the area.; expect no sergeant misses",
    );
    run("place sound helicopter 600 -600; say Secure the area.; expect no sergeant misses");
}

#[test]
fn vehicles_come_to_their_point_clear_of_walls_and_leave() {
    let blocks = &load("peacekeeping", None).stage.blocks;
    for (vehicle, x, z) in
        [("truck", 0.0, 20.0), ("truck", 30.0, -25.0), ("truck", -12.0, -11.0), ("patrol-helicopter", 40.0, 10.0)]
    {
        let all = snapshots("peacekeeping", &format!("hold all; place vehicle {vehicle} {x} {z}; wait 60"), |it| {
            it.t.millis() % 100 == 0
        });
        let way: Vec<_> = all.iter().filter_map(|snapshot| body(snapshot, vehicle)).map(|it| it.position).collect();
        assert!(way.iter().any(|at| (at.x - x).hypot(at.z - z) < 3.0), "{vehicle} never gets to {x} {z}");
        assert!(way.iter().all(|at| at.y > 10.0 || blocks.iter().all(|block| !block.covers(*at))));
        assert!(body(all.last().unwrap(), vehicle).is_none());
    }
}

#[test]
fn a_cue_can_be_called_off_and_a_disabled_one_never_fires() {
    run("schedule explosion 2; unschedule explosion; wait 3; expect no cue explosion");
    run(
        "release all; disable crowd-surges; wait 150; expect no cue crowd-surges; enable crowd-surges; wait for cue crowd-surges",
    );
}

#[test]
fn bad_instructions_change_nothing() {
    let place = |kind, what: &str, x| Instruction::Place { kind, what: Some(what.into()), x, z: 0.0 };
    let temper =
        |who: &str, quality: &str, value| Instruction::Temper { who: who.into(), quality: quality.into(), value };
    let speak = |who: &str, to: &str, text: &str| Instruction::Speak {
        who: who.into(),
        to: Some(to.into()),
        text: text.into(),
        readings: Readings::default(),
        take: None,
    };
    let bad = [
        Instruction::Schedule { cue: "opening".into(), after: Some(Time::ZERO) },
        Instruction::Disable { cue: "nothing".into(), disabled: true },
        place(Placeable::Explosion, "", f32::NAN),
        place(Placeable::Explosion, "", 1e9),
        place(Placeable::Sound, "nothing", 0.0),
        place(Placeable::Vehicle, "helicopter", 20.0),
        place(Placeable::Vehicle, "reporter", 20.0),
        Instruction::Set { fact: "boy.condition".into(), value: "well".into() },
        temper("medic", "stability", f32::NAN),
        temper("medic", "stability", 2.0),
        temper("medic", "luck", 0.0),
        temper("boy", "stability", 0.0),
        Instruction::TakeOver { who: "lieutenant".into(), taken: true },
        Instruction::TakeOver { who: "medic".into(), taken: false },
        Instruction::Choose { who: "medic".into(), line: 1 },
        speak("base", "lieutenant", "  "),
        speak("base", "car", "Hello."),
        speak("lieutenant", "base", "Hello."),
    ];
    let outcome = |instructions: &[Instruction]| {
        let mut run = ByHand::start("peacekeeping", &[]);
        instructions.iter().for_each(|it| run.runner.submit(Source::Console, InputKind::Instruction(it.clone())));
        (run.pass(3.0).pop(), run.events)
    };
    assert_eq!(outcome(&bad), outcome(&[]));
}
