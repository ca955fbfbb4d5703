//! All that moves, but for skinned people: things, stand-ins, props and whatever spins. It is listed anew each frame.

use body::Mouth;
use glam::{Affine3A, Vec3};
use protocol::{Time, Workings};
use stage::Appearance;
use stage::model::Movement;

use super::draw::{Gathering, Instance};
use super::fixtures::{Fixtures, spins};
use super::movement::{placings, standing, world_from_body};
use super::solid::Solid;
use super::store::{Store, StoredModel, bounds};
use crate::Frame;
use crate::highlight::highlight_of;
use crate::people::Figure;
use crate::sprite::{Sprite, top_under};

pub(super) struct Movers<'a, 'b> {
    pub store: &'a Store,
    pub fixtures: &'a Fixtures,
    pub gathering: &'a mut Gathering<'b>,
    /// They follow those of the fixtures in the buffer.
    pub instances: Vec<Instance>,
    /// Gets a dark patch for the ground under each, and the marks of each that is highlighted.
    pub contacts: &'a mut Vec<Sprite>,
}

impl Movers<'_, '_> {
    pub fn gather(&mut self, frame: &Frame, figures: &[Figure]) {
        let Frame { stage, snapshot, phonemes, cast, .. } = frame;
        let (store, t) = (self.store, snapshot.t);
        let mut solids: Vec<_> = figures.iter().flat_map(|figure| &figure.props).copied().map(Solid::of_body).collect();
        for scenery in self.fixtures.spinning.iter().map(|&i| &stage.scenery[i]) {
            let placed = |scale| standing(scenery.position, scenery.yaw_deg, scale);
            let parts = scenery.parts.iter().filter(|part| part.spin_hz != 0.0);
            solids.extend(parts.map(|part| Solid::of_part(part, placed(1.0), t)));
            if let Some(stored) = scenery.piece.as_ref().and_then(|id| store.models.get(id)) {
                self.add_model(stored, placed(scenery.scale), (&Workings::default(), 0.0), t, spins);
            }
        }
        for state in snapshot.bodies.iter().filter(|state| !cast.contains_key(&state.id)) {
            let (placed, highlight, first) = (world_from_body(state), highlight_of(&state.id, snapshot), solids.len());
            let underside = match stage.appearances.get(&state.id) {
                Some(Appearance::Person(look)) => {
                    if self.gathering.wants(&store.plain, (state.position + Vec3::Y).extend(look.height)) {
                        let mouth = Mouth::of(&state.id, &snapshot.voices, phonemes, t);
                        solids.extend(body::pose(state, look, mouth, t).into_iter().map(Solid::of_body));
                    }
                    Some([Vec3::splat(-0.12), Vec3::splat(0.12)])
                }
                Some(Appearance::Thing(parts)) => {
                    solids.extend(parts.iter().map(|part| Solid::of_part(part, placed, t)));
                    let low = parts.iter().filter(|part| part.centre.y - part.size.y / 2.0 < 0.5);
                    bounds(low.flat_map(|part| [part.centre - part.size / 2.0, part.centre + part.size / 2.0]))
                }
                Some(Appearance::Piece(id)) => store.models.get(id).and_then(|stored| {
                    self.add_model(stored, placed, (&state.workings, highlight), t, |_| true);
                    stored.underside
                }),
                None => None,
            };
            if highlight > 0.0 {
                let top = state.position + Vec3::Y * self.height_of(stage.appearances.get(&state.id));
                self.contacts
                    .extend(Sprite::over_highlighted(top, self.gathering.sight.head, highlight).into_iter().flatten());
            }
            solids[first..].iter_mut().for_each(|solid| solid.highlight = highlight);
            if let Some(underside) = underside {
                let floor = top_under(stage, state.position).unwrap_or(0.0);
                self.contacts.extend(Sprite::under_thing(state, underside, floor));
                self.contacts.extend(Sprite::round_highlighted(state, underside, highlight).into_iter().flatten());
            }
        }
        // In the order of their meshes, so that one call draws all of each.
        solids.sort_by_cached_key(|solid| solid.mesh(self.gathering.sight));
        for solid in solids {
            solid.gather(store, store.plain, self.next_instance(), self.gathering);
            self.instances.push(solid.instance());
        }
    }

    fn height_of(&self, appearance: Option<&Appearance>) -> f32 {
        match appearance {
            Some(Appearance::Person(look)) => look.height,
            Some(Appearance::Thing(parts)) => parts.iter().map(|it| it.centre.y + it.size.y / 2.0).fold(0.0, f32::max),
            Some(Appearance::Piece(id)) => self.store.models.get(id).map_or(0.0, |stored| stored.height),
            None => 0.0,
        }
    }

    fn next_instance(&self) -> u32 {
        (self.fixtures.instances.len() + self.instances.len()) as u32
    }

    fn add_model(
        &mut self,
        stored: &StoredModel,
        placed: Affine3A,
        (workings, highlight): (&Workings, f32),
        t: Time,
        picks: fn(Movement) -> bool,
    ) {
        let sight = self.gathering.sight;
        for (part, stored) in stored.model.parts.iter().zip(&stored.parts).filter(|(part, _)| picks(part.movement)) {
            let (placings, glow) = placings(part, placed, workings, t);
            for (placed, tint) in placings {
                let ball = stored.ball(&placed);
                let range = sight.head.distance(ball.truncate());
                let level = stored.levels.iter().find(|level| range - ball.w < level.range(sight.reach));
                if let Some(level) = level.filter(|_| self.gathering.wants(&stored.dress, ball)) {
                    let instance = self.next_instance();
                    self.instances.push_mut(Instance::new(placed, tint).highlighted(highlight)).glow = glow;
                    self.gathering.add(
                        stored.dress,
                        [level.indices.clone(), instance..instance + 1],
                        ball,
                        ball.w,
                        range,
                    );
                }
            }
        }
    }
}
