//! Seeded instructors who do anything at all to the random trainees' runs.

use std::collections::BTreeMap;

use cyclorama_runner::{first_divergence, replay};
use mind::Dice;
use protocol::{EventKind, InputKind, Instruction, Placeable, Source, TICK, Time};
use scenario::{Keyword, Trait};

use crate::random::{check_places, pick, random_run_with};
use crate::rig::load;
use crate::why::needs_reasons;

/// Anything that a console could send, right or wrong.
fn instruction(exercise: &sim::Exercise, dice: &mut Dice) -> Instruction {
    let (scenario, taken) = (exercise.scenario(), exercise.taken_over());
    let cast = [exercise.characters(), exercise.stations()].concat();
    let who =
        if taken.is_empty() || dice.below(4) == 0 { pick(dice, &cast).id.clone() } else { pick(dice, &taken).clone() };
    let (cue, facts) = (pick(dice, scenario.cues.ids()).clone(), exercise.fact_views());
    let fact = pick(dice, &facts);
    let amount = |dice: &mut Dice| *pick(dice, &[-1.0, -0.6, -0.1, 0.0, 0.3, 0.9, 1e9, f32::NAN]);
    match dice.below(12) {
        0 => Instruction::Schedule { cue, after: (dice.below(4) > 0).then(|| Time::from_secs(dice.below(60) as u64)) },
        1 => Instruction::Disable { cue, disabled: dice.below(2) == 0 },
        2 | 3 => {
            let whats: Vec<_> = [exercise.placeable_sounds(), exercise.placeable_vehicles()].concat();
            let kind = *pick(dice, &[Placeable::Sound, Placeable::Vehicle, Placeable::Explosion]);
            Instruction::Place {
                kind,
                what: Some(pick(dice, &whats).id.clone()),
                x: 40.0 * amount(dice),
                z: 40.0 * amount(dice),
            }
        }
        4 => Instruction::Set { fact: fact.fact.clone(), value: pick(dice, &fact.values).id.clone() },
        5 => Instruction::Temper { who, quality: pick(dice, Trait::ALL).0.into(), value: amount(dice) },
        6 | 7 => Instruction::TakeOver { taken: !taken.contains(&who), who },
        8 | 9 => {
            let to = (dice.below(3) == 0).then(|| pick(dice, scenario.entities.ids()).clone());
            Instruction::Speak {
                who,
                to,
                text: pick(dice, &fact.values).label.clone(),
                readings: Default::default(),
                take: None,
            }
        }
        _ => {
            let lines = exercise.mind_views().into_iter().find(|view| view.who == who).unwrap().lines;
            Instruction::Choose { who, line: lines.get(dice.below(lines.len())).map_or(0, |offer| offer.line) }
        }
    }
}

#[test]
fn any_instructor_leaves_a_run_that_ends_is_explained_and_replays() {
    let runs = std::env::var("CYCLORAMA_RANDOM_RUNS").map_or(6, |runs| runs.parse().unwrap());
    let (scenarios, mut kinds) = (["peacekeeping", "peacekeeping", "generator"].map(|it| load(it, None)), Vec::new());
    for seed in 0..runs {
        let scenario = &scenarios[seed as usize % scenarios.len()];
        let (mut dice, mut inputs, mut last_seen) = (Dice::new(seed, 998), Vec::new(), BTreeMap::new());
        let events = random_run_with(scenario, seed, true, |runner, step, _| {
            inputs.extend_from_slice(&step.inputs);
            for event in step.events.iter().filter(|it| needs_reasons(it, scenario.entities.id(scenario.trainee))) {
                let is_explained = step.explanations.iter().any(|it| it.event == event.n && !it.reasons.is_empty());
                assert!(is_explained, "seed {seed}: no reasons for {event:?}");
            }
            if runner.exercise().now().millis() % 1000 == 0 {
                check_places(runner.exercise(), seed, &mut last_seen);
            }
            if dice.below(300) == 0 {
                runner.submit(Source::Console, InputKind::Instruction(instruction(runner.exercise(), &mut dice)));
            }
        });
        let replayed = replay(scenario.clone(), seed, &inputs, events.last().unwrap().t + TICK);
        assert_eq!(first_divergence(&events, &replayed), None, "seed {seed}");
        kinds.extend(events.into_iter().filter_map(|event| match event.kind {
            EventKind::Intervention { instruction, .. } => Some(instruction),
            _ => None,
        }));
    }
    for kind in ["schedule", "disable", "place", "set", "temper", "take-over", "hand-back", "speak", "choose"] {
        assert!(kinds.contains(&kind.into()), "no run had a `{kind}`");
    }
}
