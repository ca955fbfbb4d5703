use std::sync::Arc;

use body::Phonemes;
use protocol::{BodyState, Id, Snapshot};
use stage::model::Models;
use stage::{Appearance, Stage};
use venue::View;

use crate::camera::Camera;
use crate::sight::{Frustum, is_in_any};
use crate::{Cast, Sign, screens, television};

/// All that one picture is made from. Off screen, the same frame always gives the same picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    pub stage: Arc<Stage>,
    pub cast: Arc<Cast>,
    /// A piece that has none is not drawn.
    pub models: Arc<Models>,
    pub snapshot: Arc<Snapshot>,
    /// Only those of the snapshot's voices are needed.
    pub phonemes: Phonemes,
    /// A plain line, such as "Paused".
    pub status: Option<String>,
    pub sign: Option<Sign>,
    /// How far the scene has faded to a calm, lit neutral, from 0 to 1. Only the status stays.
    pub calm: f32,
}

impl Frame {
    /// Those who may be in one of the views, or on a screen in one. A single picture needs nobody else's character.
    pub fn people_in(&self, views: &[View]) -> Vec<Id> {
        let camera_of = |view: &View| Camera::of_view(&self.snapshot.viewpoint, view, [view.width, view.height]);
        let mut frusta: Vec<_> = match &self.snapshot.broadcast {
            Some(broadcast) => vec![Frustum::of(&television::camera_of(broadcast, [16, 9]))],
            None => views.iter().map(|view| Frustum::of(&camera_of(view))).collect(),
        };
        let in_view = screens::lit(&self.snapshot).filter(|screen| is_in_any(&frusta, screens::ball_of(screen)));
        let cameras: Vec<_> = in_view.filter_map(|screen| screens::camera_of(screen, 160)).collect();
        frusta.extend(cameras.iter().map(Frustum::of));
        let is_seen = |state: &&BodyState| {
            let Some(Appearance::Person(look)) = self.stage.appearances.get(&state.id) else { return false };
            let middle = state.position + glam::Vec3::Y * look.height / 2.0;
            is_in_any(&frusta, middle.extend(look.height))
        };
        self.snapshot.bodies.iter().filter(is_seen).map(|state| state.id.clone()).collect()
    }
}
