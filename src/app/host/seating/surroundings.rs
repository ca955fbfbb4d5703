//! What one role is shown and played.

use protocol::{Caption, Id, MenuItem, Snapshot};
use remote::{HeardLine, Nearby, Suggestion, Surroundings};
use runner::Exercise;
use scenario::{Entity, EntityId, EntityKind};

/// Those who are further off are neither listed nor heard through the room's microphone.
const NEARBY_M: f32 = 30.0;
const MOST_NEARBY: usize = 24;
/// Within this distance the room's microphone is played as it is.
const CLOSE_M: f32 = 2.0;
/// A voice at the listener's own ears would be deafening.
const OWN_VOICE_DISTANCE_M: f32 = 1.5;
/// A line of sight ends this far above a thing's foot, and short of its middle.
const SIGHTED_AT: (f32, f32) = (1.0, 0.9);

pub fn surroundings(exercise: &Exercise, role: &Id) -> Option<Surroundings> {
    let (entities, view) = (&exercise.scenario().entities, exercise.snapshot_for(role)?);
    let label = |id: &Id| Some(entities[entities.find(id)?].label.clone());
    let own_label = label(role)?;
    let line = |Caption { speaker, text, radio }| HeardLine { own: speaker == own_label, speaker, text, radio };
    let item = |MenuItem { group, text, to, .. }| Suggestion { group, text, to: to.as_ref().and_then(label) };
    Some(Surroundings {
        heard: exercise.heard_by(role).into_iter().map(line).collect(),
        menu: exercise.menu(role).into_iter().map(item).collect(),
        nearby: nearby(exercise, &view),
        captions: view.captions.into_iter().map(line).collect(),
    })
}

/// The nearest that are in sight, people first, in an order that stays as they move.
fn nearby(exercise: &Exercise, view: &Snapshot) -> Vec<Nearby> {
    let (scenario, eyes, (height, share)) = (exercise.scenario(), view.viewpoint.position, SIGHTED_AT);
    let seen = |(key, entity): (EntityId, &Entity)| {
        let body = view.bodies.iter().find(|body| Some(&body.id) == entity.bodies.first())?;
        let (spot, is_person) = (body.position + glam::Vec3::Y * height, entity.kind == EntityKind::Person);
        let usable = scenario.tasks.iter().any(|(_, task)| task.by_hand == Some(key));
        let shown = Nearby { id: scenario.entities.id(key).clone(), label: entity.label.clone(), is_person, usable };
        let is_in_sight = usable || !scenario.stage.is_blocked(eyes, eyes.lerp(spot, share));
        (eyes.distance(spot) <= NEARBY_M && is_in_sight).then_some((eyes.distance(spot), shown))
    };
    let mut all: Vec<_> = scenario.entities.iter().filter_map(seen).collect();
    all.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let mut nearest: Vec<_> = all.into_iter().take(MOST_NEARBY).map(|(_, shown)| shown).collect();
    nearest.sort_by(|a, b| (!a.is_person, &a.label).cmp(&(!b.is_person, &b.label)));
    nearest
}

/// For the voice of whoever stands in the room, as it reaches this view.
pub fn microphone_gain(room: &Snapshot, view: &Snapshot) -> f32 {
    let distance = room.head().position.distance(view.head().position);
    if distance > NEARBY_M { 0.0 } else { CLOSE_M / distance.max(CLOSE_M) }
}

pub fn with_own_voice_ahead(mut view: Snapshot, role: &Id) -> Snapshot {
    let ahead = view.head().position + view.head().forward() * OWN_VOICE_DISTANCE_M;
    view.voices.iter_mut().filter(|voice| voice.who == *role).for_each(|voice| voice.position = ahead);
    view
}
