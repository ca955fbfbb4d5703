//! The keys by which a thing is moved, stood on, highlighted or made a screen.

use glam::Vec3;

use super::resolver::Resolver;
use crate::{Entity, Screen, raw};

impl Resolver<'_> {
    pub fn furnish(&mut self, written: &raw::Entity, entity: &mut Entity) {
        let names = self.names;
        if let Some(board) = &written.board {
            entity.board = self.parse(board, |name| match names.entities.require(name)? {
                key if names.surfaces.contains(name) => Ok(key),
                _ => Err(format!("`{name}` cannot be a board; give it a `surface`")),
            });
        }
        entity.movable = written.movable.unwrap_or(entity.movable) || entity.board.is_some();
        if let Some(sides) = &written.surface {
            let sides = sides.each_ref().map(|side| self.number(Some(side), 0.01..=100.0).unwrap_or(1.0));
            entity.surface = Some(Vec3::from(sides));
        }
        if written.highlight.is_some() {
            entity.highlight = Some(self.condition(written.highlight.as_ref()));
        }
        if let Some(screen) = &written.screen {
            let [width, height] =
                [&screen.width, &screen.height].map(|side| self.number(Some(side), 0.05..=50.0).unwrap_or(1.0));
            entity.screen = Some(Screen { centre: self.position(&screen.centre), width, height });
        }
    }
}
