//! Still pictures of a scenario, with no window.

use std::sync::Arc;

use anyhow::{Result, ensure};
use display::Showing;
use protocol::Snapshot;
use render::{Frame, Image, Offscreen, Phonemes};
use venue::{Venue, View};

use crate::content::LoadedScenario;
use crate::people::{Wardrobe, stand_in_notice};

/// A headset has no outputs of its own, so a still of it is one eye's worth.
const HEADSET_EYE: (u32, f32) = (1440, 100.0);

pub struct Photographer {
    camera: Offscreen,
    wardrobe: Wardrobe,
    /// The stage with its models.
    set: Frame,
}

impl Photographer {
    pub fn new(loaded: &LoadedScenario) -> Result<Self> {
        let (stage, files) = (Arc::new(loaded.scenario.stage.clone()), loaded.checked_models()?);
        let set = Frame { models: Arc::new(crate::set::models_of(&stage, &files)?), stage, ..Frame::default() };
        Ok(Self { camera: Offscreen::new()?, wardrobe: Wardrobe::new(files), set })
    }

    /// What the venue's outputs show, side by side.
    pub fn photograph(&mut self, venue: &Venue, snapshot: Snapshot, phonemes: Phonemes) -> Result<Image> {
        if venue.headset.is_some() && venue.outputs().is_empty() {
            let (side, fov_deg) = HEADSET_EYE;
            return self.photograph_view(View::ahead(side, side, fov_deg), venue.captions, snapshot, phonemes);
        }
        ensure!(!venue.outputs().is_empty(), "the venue `{}` has no views to draw", venue.name);
        let frame = self.dress(snapshot, phonemes, venue.projectors.is_empty().then_some(&venue.views));
        Ok(display::photograph(&self.camera, venue, Showing::Frame(&frame))?)
    }

    pub fn photograph_view(
        &mut self,
        view: View,
        captions: bool,
        snapshot: Snapshot,
        phonemes: Phonemes,
    ) -> Result<Image> {
        let views = [view];
        let frame = self.dress(snapshot, phonemes, Some(&views));
        Ok(self.camera.render(&frame, &views, captions)?)
    }

    /// Loads those who are in the views, or else all who are there.
    fn dress(&mut self, snapshot: Snapshot, phonemes: Phonemes, views: Option<&[View]>) -> Frame {
        let frame = Frame { snapshot: Arc::new(snapshot), phonemes, ..self.set.clone() };
        let everyone = || frame.snapshot.bodies.iter().map(|body| body.id.clone()).collect();
        let wanted =
            views.filter(|_| frame.snapshot.broadcast.is_none()).map_or_else(everyone, |it| frame.people_in(it));
        for cause in self.wardrobe.dress(&frame.stage, &wanted) {
            tracing::warn!("{}", stand_in_notice(&cause));
        }
        Frame { cast: self.wardrobe.cast.clone(), ..frame }
    }
}
