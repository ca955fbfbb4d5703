//! Builds the set, and then fetches, bakes and loads people, behind the picture's back. Each person is a stand-in
//! until their character is ready.

use std::sync::{Arc, Mutex};

use protocol::{Id, Snapshot};
use render::Cast;
use stage::Stage;
use stage::model::Models;

use super::windows::locked;
use crate::people::{ModelFiles, Wardrobe, looks_on, stand_in_notice};
use crate::set::models_of;

/// The baker is quicker with several people at once, and the nearest should not wait for the furthest.
const PEOPLE_AT_ONCE: usize = 4;

pub struct Dresser(Arc<Mutex<(Arc<Models>, Arc<Cast>)>>);

impl Dresser {
    /// It starts with those who are nearest in the snapshot.
    pub fn start(stage: Arc<Stage>, files: ModelFiles, snapshot: &Snapshot, notify: fn(String)) -> Self {
        let range = |id: &Id| {
            let state = snapshot.bodies.iter().find(|state| state.id == *id);
            state.map_or(f32::MAX, |state| state.position.distance(snapshot.viewpoint.position))
        };
        let mut ids: Vec<Id> = looks_on(&stage).map(|(id, _)| id.clone()).collect();
        ids.sort_by(|a, b| range(a).total_cmp(&range(b)));
        let dresser = Self(Arc::default());
        let ready = dresser.0.clone();
        std::thread::spawn(move || {
            give_way();
            match models_of(&stage, &files) {
                Ok(models) => locked(&ready).0 = Arc::new(models),
                Err(cause) => notify(format!("The set cannot be drawn: {cause}")),
            }
            let mut wardrobe = Wardrobe::new(files);
            for some in ids.chunks(PEOPLE_AT_ONCE) {
                wardrobe.dress(&stage, some).iter().map(stand_in_notice).for_each(notify);
                locked(&ready).1 = wardrobe.cast.clone();
            }
            tracing::info!("{} of {} people are dressed", wardrobe.cast.len(), ids.len());
        });
        dresser
    }

    /// As much as is ready.
    pub fn dressed(&self) -> (Arc<Models>, Arc<Cast>) {
        locked(&self.0).clone()
    }
}

/// Lowers the priority of this thread and of all that it starts, so that sound and speech get the cores first.
pub fn give_way() {
    #[cfg(target_os = "linux")]
    rustix::process::nice(5).ok();
}
