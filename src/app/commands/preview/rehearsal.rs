//! Has the exercise itself deliver a line, so that its voice, pauses and gestures are those of a run.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::Vec3;
use protocol::{ClauseId, EventKind, InputKind, Instruction, Source, Time, TimedText};
use render::Delivery;
use runner::Runner;
use scenario::{EntityId, EntityKind, Scenario};
use speech::SpokenClause;

use crate::content::{DEFAULT_VENUE, LoadedScenario, LoadedVenue};
use crate::play::Soundtrack;

/// Silence before and after the line, in which the body settles.
const LEAD_IN: Time = Time::from_millis(400);
const TAIL: Time = Time::from_millis(600);
const LONGEST: Time = Time::from_secs(300);
const DISTANCE: f32 = 2.0;

/// Writes what a trainee who faces the speaker hears on headphones.
pub fn deliver(loaded: LoadedScenario, who: EntityId, text: &str, path: &Path) -> Result<Delivery> {
    let (id, listener) = (loaded.scenario.entities.id(who).clone(), loaded.scenario.aide_of(who));
    let listener = (who == loaded.scenario.trainee).then(|| loaded.scenario.entities.id(listener).clone());
    let mut loaded = loaded.with_role(listener.as_deref(), 0)?;
    clear_the_stage(Arc::get_mut(&mut loaded.scenario).context("the scenario is in use")?, who);
    let mut soundtrack = Soundtrack::create(path, &loaded, &LoadedVenue::find(Path::new(DEFAULT_VENUE))?.venue)?;

    let mut runner = Runner::new(loaded.scenario.clone(), 0);
    let instruct = |runner: &mut Runner, it| runner.submit(Source::Console, InputKind::Instruction(it));
    for who in loaded.scenario.entities.ids() {
        instruct(&mut runner, Instruction::TakeOver { who: who.clone(), taken: true });
    }
    runner.submit(Source::System, InputKind::Start);
    let (mut moments, mut spoken, mut starts) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    let mut ends = LONGEST;
    while runner.exercise().now() < ends {
        if runner.exercise().now() == LEAD_IN {
            let (who, text, readings) = (id.clone(), text.into(), runner.read(text, false));
            instruct(&mut runner, Instruction::Speak { who, to: None, text, readings, take: None });
        }
        let step = runner.step();
        for request in &step.requests {
            let clause = soundtrack.synthesise(request)?;
            let timing = Some(clause.timing.clone());
            runner.submit(Source::Synthesiser, InputKind::Clause { clause: request.clause, timing });
            spoken.insert(request.clause, clause);
        }
        if step.events.iter().any(|event| matches!(&event.kind, EventKind::Informed { from, .. } if *from == id)) {
            ends = runner.exercise().now() + TAIL;
        }
        let snapshot = moments.push_mut(runner.exercise().snapshot());
        snapshot.voices.retain(|voice| voice.who == id);
        snapshot.sounds.clear();
        starts.extend(snapshot.voices.iter().map(|voice| (voice.clause, voice.started)));
        soundtrack.mix(snapshot)?;
    }
    soundtrack.finish()?;
    ensure!(!starts.is_empty(), "`{id}` could not say that to the trainee; someone on the radio needs a net in common");
    Ok(Delivery {
        who: loaded.scenario.entities[who].bodies.first().cloned().unwrap_or(id),
        moments,
        words: in_exercise_time(&starts, &spoken, |clause| &clause.timing.words),
        sounds: in_exercise_time(&starts, &spoken, |clause| &clause.phonemes),
        phonemes: spoken.iter().map(|(id, clause)| (*id, clause.phonemes.as_slice().into())).collect(),
    })
}

/// The speaker stands before the trainee with nothing between, and the story never begins.
fn clear_the_stage(scenario: &mut Scenario, who: EntityId) {
    scenario.stage.blocks.clear();
    scenario.endings.clear();
    scenario.cues.keys().for_each(|cue| scenario.cues[cue].when = None);
    scenario.entities.keys().for_each(|entity| scenario.entities[entity].solids.clear());
    for (key, position, yaw_deg) in [(scenario.trainee, Vec3::ZERO, 0.0), (who, Vec3::NEG_Z * DISTANCE, 180.0)] {
        let entity = &mut scenario.entities[key];
        if entity.kind == EntityKind::Person {
            (entity.position, entity.yaw_deg, entity.hidden) = (position, yaw_deg, false);
        }
    }
}

fn in_exercise_time(
    starts: &BTreeMap<ClauseId, Time>,
    spoken: &BTreeMap<ClauseId, SpokenClause>,
    part: fn(&SpokenClause) -> &Vec<TimedText>,
) -> Vec<TimedText> {
    let mut all = Vec::new();
    for (clause, &started) in starts {
        let later =
            |it: &TimedText| TimedText { text: it.text.clone(), start: started + it.start, end: started + it.end };
        all.extend(spoken.get(clause).into_iter().flat_map(part).map(later));
    }
    all
}
