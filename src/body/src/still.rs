//! Snapshots that catch one person at a chosen moment, for contact sheets.
//!
//! Each has the person at the origin, facing −Z. Give it to a new [`crate::Animator`].

use bml::Mode;
use glam::Vec3;
use protocol::{BehaviourBlock, BodyState, Demeanour, Id, Snapshot, Time};

use crate::Rig;
use crate::measures::Measures;
use crate::motion::Clock;

/// Standing at ease and looking at a point, at a moment between blinks.
pub fn standing(who: &Id, looking_at: Vec3) -> Snapshot {
    let is_calm = |t: &Time| {
        let clock = Clock { now: t.seconds(), step: 0.0, afresh: true, seed: Clock::seed_of(who) };
        clock.spell(crate::face::SECONDS_BETWEEN_BLINKS).1 > 0.3 && clock.spell(crate::gaze::SHAME_S_SPELL).1 > 1.0
    };
    let t = (20..60).map(|halves| Time::from_millis(500 * halves)).find(is_calm).unwrap_or(Time::from_secs(10));
    let body = BodyState { id: who.clone(), gaze: Some(looking_at), ..BodyState::default() };
    Snapshot { t, bodies: vec![body], ..Snapshot::default() }
}

/// At the stroke of one of [`crate::Lexicon::lexemes`]. Without a mode, it is in its usual form.
pub fn gesture(who: &Id, looking_at: Vec3, lexeme: &str, mode: Option<Mode>, amount: f32) -> Snapshot {
    let mut snapshot = standing(who, looking_at);
    let mode = mode.map(|mode| format!(r#"mode="{}""#, mode.keyword())).unwrap_or_default();
    let bml = format!(
        r#"<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="still">
        <gesture id="g" lexeme="{lexeme}" {mode} amount="{amount}" stroke="2"/></bml>"#
    );
    let started = snapshot.t - Time::from_secs(2);
    snapshot.blocks.push(BehaviourBlock { number: 0, who: who.clone(), started, bml: bml.into() });
    snapshot
}

/// Showing one of [`crate::Lexicon::emotions`].
pub fn emotion(who: &Id, looking_at: Vec3, emotion: &str, intensity: f32) -> Snapshot {
    let mut snapshot = standing(who, looking_at);
    snapshot.bodies[0].demeanour = Some(Demeanour { emotion: Some(emotion.into()), intensity, ..Demeanour::default() });
    snapshot
}

/// Walking or running. `phase` goes from 0 to 1 through two steps.
pub fn stride(who: &Id, rig: &Rig, speed: f32, phase: f32) -> Snapshot {
    let cadence = crate::gait::cadence(speed, Measures::new(rig.clone()).leg_scale);
    let position = Vec3::NEG_Z * crate::placement::trail(speed);
    let body = BodyState { id: who.clone(), position, speed, ..BodyState::default() };
    Snapshot { t: Time::from_seconds(f64::from((10.0 + phase) / cadence)), bodies: vec![body], ..Snapshot::default() }
}
