//! All of a stage that never moves. Its instances are uploaded once.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use protocol::{Id, Time, Workings};
use stage::Stage;
use stage::model::Movement;

use super::draw::{Gathering, Instance};
use super::grove::Grove;
use super::movement::{placings, standing};
use super::solid::Solid;
use super::store::Store;

/// Plain scenery that rises no higher than this is painted on the ground, lowest first, so that it cannot flicker.
const PAINT_HEIGHT: f32 = 0.06;

pub(super) struct Fixtures {
    pub stage: Arc<Stage>,
    /// The ground's, then those of paint, solids and groves.
    pub instances: Vec<Instance>,
    /// The numbers of the scenery that has a part which spins, and so is drawn as bodies are.
    pub spinning: Vec<usize>,
    paint: Vec<Solid>,
    solids: Vec<Solid>,
    /// For each of the store's models, one for each part that stands anywhere.
    groves: Vec<Vec<Option<Grove>>>,
}

pub(super) fn spins(movement: Movement) -> bool {
    matches!(movement, Movement::Spin { .. })
}

impl Fixtures {
    pub fn new(stage: Arc<Stage>, store: &Store) -> Self {
        let (mut paint, mut solids) = (Vec::new(), Vec::new());
        for scenery in &stage.scenery {
            for part in scenery.parts.iter().filter(|part| part.spin_hz == 0.0) {
                let solid = Solid::of_part(part, standing(scenery.position, scenery.yaw_deg, 1.0), Time::ZERO);
                match solid.top() {
                    ..0.0 => {}
                    ..=PAINT_HEIGHT => paint.push(solid),
                    _ => solids.push(solid),
                }
            }
        }
        paint.sort_by_key(|solid| (solid.top() * 1e4).round() as i32);
        solids.sort_by_key(|solid| solid.kind);
        let paint: Vec<_> = paint.into_iter().map(Solid::flattened).collect();
        let mut instances = vec![Instance::new(Affine3A::IDENTITY, stage.ground.0)];
        instances.extend(paint.iter().chain(&solids).map(Solid::instance));

        let mut groves = Vec::new();
        for (id, stored) in &store.models {
            let places: Vec<_> = stage.scenery.iter().filter(|scenery| scenery.piece.as_ref() == Some(id)).collect();
            let groves = groves.push_mut(Vec::new());
            for (part, stored) in stored.model.parts.iter().zip(&stored.parts) {
                let first = instances.len();
                for scenery in places.iter().filter(|_| !spins(part.movement)) {
                    let world_from_model = standing(scenery.position, scenery.yaw_deg, scenery.scale);
                    let workings = Workings::default();
                    let (placings, glow) = placings(part, world_from_model, &workings, Time::ZERO);
                    for (placed, tint) in placings {
                        instances.push_mut(Instance::new(placed, tint).choosing_by(stored.ball(&placed))).glow = glow;
                    }
                }
                groves
                    .push((first < instances.len()).then(|| Grove::new(stored, &mut instances[first..], first as u32)));
            }
        }
        let has_spin = |scenery: &stage::Scenery| {
            let stored = scenery.piece.as_ref().and_then(|id| store.models.get(id));
            scenery.parts.iter().any(|part| part.spin_hz != 0.0)
                || stored.is_some_and(|stored| stored.model.parts.iter().any(|part| spins(part.movement)))
        };
        let spinning = (0..stage.scenery.len()).filter(|&i| has_spin(&stage.scenery[i])).collect();
        Self { stage, instances, spinning, paint, solids, groves }
    }

    pub fn gather(&self, store: &Store, gathering: &mut Gathering, picks: impl Fn(&Id) -> bool) {
        let (dress, indices) = store.ground.clone();
        gathering.add(dress, [indices, 0..1], Vec3::ZERO.extend(1e6), 1e6, 0.0);
        let paint = self.paint.iter().map(|solid| (solid, store.paint));
        for ((solid, dress), instance) in paint.chain(self.solids.iter().map(|solid| (solid, store.plain))).zip(1..) {
            solid.gather(store, dress, instance, gathering);
        }
        for ((_, stored), groves) in store.models.iter().zip(&self.groves).filter(|((id, _), _)| picks(id)) {
            for (part, grove) in stored.parts.iter().zip(groves) {
                grove.iter().for_each(|grove| grove.gather(part, gathering));
            }
        }
    }
}
