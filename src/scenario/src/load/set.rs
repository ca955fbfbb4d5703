use glam::Vec3;
use protocol::{Colour, Id};
use stage::{Block, Part, Piece, Scenery, SetPiece, Stage};
use textfile::unknown_name;

use super::limits::Allowance;
use super::resolver::Resolver;
use crate::Scenario;
use crate::raw::{self, Text};

/// A green field under a blue sky, for a scenario that describes no stage.
pub fn bare_stage() -> Stage {
    Stage { ground: Colour([0x6b, 0x7a, 0x4a]), sun: Vec3::new(0.4, 0.7, 0.6).normalize(), ..Stage::default() }
}

/// Only the pieces that are used get on the stage, so a library of models costs nothing.
pub fn use_piece(name: &Text, model: &raw::Model, stage: &mut Stage) -> Option<Id> {
    let name = Id::from(name.get_ref().as_str());
    stage.pieces.insert(name.clone(), model.pieces().pop()?);
    Some(name)
}

impl<'a> Resolver<'a> {
    pub fn set(&mut self, raw: &raw::File, scenario: &mut Scenario) {
        let stage = &mut scenario.stage;
        if let Some(setting) = &raw.stage {
            self.daylight(setting, stage);
        }
        for (name, octaves) in &raw.spectrum {
            if let Some(media) = self.names.media.filter(|media| !media.sounds.contains(name.get_ref())) {
                self.fault(name.span(), unknown_name("sound", name.get_ref(), media.sounds.iter().map(String::as_str)));
            }
            let shape_db = octaves.each_ref().map(|level| self.number(Some(level), -120.0..=120.0).unwrap_or(0.0));
            scenario.spectra.entry(name.get_ref().as_str().into()).or_insert(shape_db);
        }
        for (name, model) in &raw.model {
            let is_size = |size: Vec3| size.is_finite() && size.min_element() > 0.0;
            let is_sound = |part: &Part| is_size(part.size) && part.centre.is_finite() && part.spin_hz.is_finite();
            let model = model.get_ref();
            if !model.parts.iter().all(is_sound) || !model.solid.is_none_or(|size| is_size(size.into())) {
                self.fault(name.span(), "every number in a model must be finite, and every size above 0");
            }
            match (&model.pieces()[..], model.parts.is_empty()) {
                ([], is_bare) if !is_bare || model.solid.is_some() => {}
                ([piece], true) => piece.check().unwrap_or_else(|fault| self.fault(name.span(), fault)),
                _ => self.fault(name.span(), "a model needs exactly one of `set`, `machine`, `file` and `parts`"),
            }
        }
        for scenery in &raw.scenery {
            let Some(model) = self.model(&scenery.model) else { continue };
            let solids = self.solids(model);
            if !self.has_room_for(&scenery.model, model, &solids) {
                return;
            }
            let position = self.position(&scenery.at);
            let yaw_deg = self.number(scenery.yaw.as_ref(), -360.0..=360.0).unwrap_or(0.0);
            let scale = self.number(scenery.scale.as_ref(), 0.01..=1000.0).unwrap_or(1.0);
            let scaled = |part: &Part| Part { centre: part.centre * scale, size: part.size * scale, ..part.clone() };
            let (piece, parts) = (use_piece(&scenery.model, model, stage), model.parts.iter().map(scaled).collect());
            stage.scenery.push(Scenery { position, yaw_deg, piece, scale, parts });
            stage.blocks.extend(solids.iter().map(|solid| solid.placed(position, yaw_deg, scale)));
        }
    }

    /// Counts one more use of a model.
    pub fn has_room_for(&mut self, name: &Text, model: &raw::Model, solids: &[Block]) -> bool {
        let plants = match &model.set {
            Some(piece @ SetPiece::Planting(planting)) if piece.check().is_ok() => planting.count as usize,
            _ => 0,
        };
        self.spend(Allowance::Shapes, model.parts.len() + solids.len(), name.span())
            && self.spend(Allowance::Plants, plants, name.span())
    }

    /// In the model's own frame.
    pub fn solids(&self, model: &raw::Model) -> Vec<Block> {
        match (model.solid, model.pieces().pop().filter(|piece| piece.check().is_ok())) {
            (Some(size), _) => vec![Block::new(Vec3::ZERO, size.into(), 0.0)],
            (None, Some(Piece::File(path))) => self.names.solids_of_file.map(|find| find(&path)).unwrap_or_default(),
            (None, piece) => piece.map(|piece| piece.solids()).unwrap_or_default(),
        }
    }

    pub fn model(&mut self, name: &Text) -> Option<&'a raw::Model> {
        let models = &self.names.models;
        self.parse(name, |name| {
            models.get(name).copied().ok_or_else(|| unknown_name("model", name, models.keys().copied()))
        })
    }
}
