//! Still pictures of a scenario, with no window.

use std::sync::Arc;

use anyhow::{Result, ensure};
use display::Showing;
use protocol::Snapshot;
use render::{Frame, Image, Offscreen, Phonemes};
use venue::{Venue, View};

use crate::content::LoadedScenario;
use crate::people::{Wardrobe, stand_in_notice};
use crate::set::{Staging, models_of};

/// A headset has no outputs of its own, so a still of it is one eye's worth.
const HEADSET_EYE: (u32, f32) = (1440, 100.0);

pub struct Photographer {
    camera: Offscreen,
    set: DressedSet,
}

/// A stage with its models, and as many of its people as have been seen.
pub struct DressedSet {
    wardrobe: Wardrobe,
    empty: Frame,
}

impl Photographer {
    pub fn new(loaded: &LoadedScenario) -> Result<Self> {
        let set = DressedSet::new(Staging { stage: loaded.scenario.stage.clone(), models: loaded.checked_models()? })?;
        Ok(Self { camera: Offscreen::new()?, set })
    }

    /// What the venue's outputs show, side by side.
    pub fn photograph(&mut self, venue: &Venue, snapshot: Snapshot, phonemes: Phonemes) -> Result<Image> {
        if venue.headset.is_some() && venue.outputs().is_empty() {
            let (side, fov_deg) = HEADSET_EYE;
            return self.photograph_view(View::ahead(side, side, fov_deg), venue.captions, snapshot, phonemes);
        }
        ensure!(!venue.outputs().is_empty(), "the venue `{}` has no views to draw", venue.name);
        let frame = self.set.frame(snapshot, phonemes, venue.projectors.is_empty().then_some(&venue.views));
        Ok(display::photograph(&self.camera, venue, Showing::Frame(&frame))?)
    }

    fn photograph_view(&mut self, view: View, captions: bool, snapshot: Snapshot, phonemes: Phonemes) -> Result<Image> {
        let views = [view];
        let frame = self.set.frame(snapshot, phonemes, Some(&views));
        Ok(self.camera.render(&frame, &views, captions)?)
    }
}

impl DressedSet {
    pub fn new(Staging { stage, models: files }: Staging) -> Result<Self> {
        let empty = Frame { models: Arc::new(models_of(&stage, &files)?), stage: stage.into(), ..Frame::default() };
        Ok(Self { wardrobe: Wardrobe::new(files), empty })
    }

    /// Loads those who are in the views, or else all who are there.
    pub fn frame(&mut self, snapshot: Snapshot, phonemes: Phonemes, views: Option<&[View]>) -> Frame {
        let frame = Frame { snapshot: Arc::new(snapshot), phonemes, ..self.empty.clone() };
        let everyone = || frame.snapshot.bodies.iter().map(|body| body.id.clone()).collect();
        let wanted =
            views.filter(|_| frame.snapshot.broadcast.is_none()).map_or_else(everyone, |it| frame.people_in(it));
        for cause in self.wardrobe.dress(&frame.stage, &wanted) {
            tracing::warn!("{}", stand_in_notice(&cause));
        }
        Frame { cast: self.wardrobe.cast.clone(), ..frame }
    }
}
