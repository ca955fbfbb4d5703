//! Builds the set, and then fetches, bakes and loads people, behind the picture's back. Each person is a stand-in
//! until their character is ready.

use std::sync::{Arc, Mutex};

use protocol::{Id, Snapshot};
use render::{Cast, Frame};
use stage::Stage;
use stage::model::Models;

use crate::people::{Wardrobe, looks_on, stand_in_notice};
use crate::set::{Staging, models_of};
use crate::threads::{locked, lower_priority};

/// The baker is quicker with several people at once, and the nearest should not wait for the furthest.
const PEOPLE_AT_ONCE: usize = 4;

/// Dropping it stops the work.
pub struct Dresser {
    stage: Arc<Stage>,
    /// There are no models until the set has been built, or has failed.
    ready: Mutex<(Option<Arc<Models>>, Arc<Cast>)>,
}

impl Dresser {
    /// It starts with those who are nearest in the snapshot.
    pub fn start(Staging { stage, models: files }: Staging, snapshot: &Snapshot, notify: fn(String)) -> Arc<Self> {
        let stage = Arc::new(stage);
        let range = |id: &Id| {
            let state = snapshot.bodies.iter().find(|state| state.id == *id);
            state.map_or(f32::MAX, |state| state.position.distance(snapshot.viewpoint.position))
        };
        let mut ids: Vec<Id> = looks_on(&stage).map(|(id, _)| id.clone()).collect();
        ids.sort_by(|a, b| range(a).total_cmp(&range(b)));
        let dresser = Arc::new(Self { stage: stage.clone(), ready: Mutex::default() });
        let wanted = Arc::downgrade(&dresser);
        std::thread::spawn(move || {
            give_way();
            let complain = |cause: &anyhow::Error| notify(format!("The set cannot be drawn: {cause}"));
            let models = models_of(&stage, &files).inspect_err(complain).unwrap_or_default();
            locked(&wanted.upgrade()?.ready).0 = Some(Arc::new(models));
            let mut wardrobe = Wardrobe::new(files);
            for some in ids.chunks(PEOPLE_AT_ONCE) {
                wardrobe.dress(&stage, some).iter().map(stand_in_notice).for_each(notify);
                locked(&wanted.upgrade()?.ready).1 = wardrobe.cast.clone();
            }
            tracing::info!("{} of {} people are dressed", wardrobe.cast.len(), ids.len());
            crate::memory::give_back();
            Some(())
        });
        dresser
    }

    pub fn has_built_the_set(&self) -> bool {
        locked(&self.ready).0.is_some()
    }

    /// The frame on this stage, with as much as is ready.
    pub fn dressed(&self, frame: Frame) -> Frame {
        let (models, cast) = locked(&self.ready).clone();
        Frame { stage: self.stage.clone(), models: models.unwrap_or_default(), cast, ..frame }
    }
}

/// For what the room needs, but less urgently than its sound and speech.
pub fn give_way() {
    lower_priority(5);
}
