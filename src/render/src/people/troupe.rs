//! Everyone's animator, kept from frame to frame so that movement is smooth.

use std::collections::BTreeMap;

use body::Animator;
use glam::Vec3;
use protocol::{BodyState, Id};

use super::Figure;
use crate::Frame;
use crate::sight::Sight;

/// Those whose movement hardly shows are posed once in this many milliseconds, each at a moment of their own.
const SPARING_MS: u64 = 40;
/// Someone who stands still is too small for it to show below this many pixels a metre.
const SMALL_PIXELS_PER_METRE: f32 = 130.0;
/// Further out of view than this, so is most of their shadow.
const OUT_OF_VIEW: f32 = 4.0;

struct Player {
    animator: Animator,
    figure: Figure,
    /// Which of its own spells of [`SPARING_MS`] it was last posed in.
    spell: u64,
}

#[derive(Default)]
pub(crate) struct Troupe(BTreeMap<Id, Player>);

impl Troupe {
    pub fn pose(&mut self, frame: &Frame) -> Vec<Figure> {
        self.pose_sparing(frame, |_| false)
    }

    /// Spares the work where it would not be seen.
    pub fn pose_for(&mut self, frame: &Frame, sight: &Sight) -> Vec<Figure> {
        let is_still =
            |state: &BodyState| state.speed == 0.0 && frame.snapshot.voices.iter().all(|it| it.who != state.id);
        self.pose_sparing(frame, |state| {
            !sight.sees((state.position + Vec3::Y).extend(OUT_OF_VIEW))
                || sight.pixels_per_metre(state.position) < SMALL_PIXELS_PER_METRE && is_still(state)
        })
    }

    fn pose_sparing(&mut self, frame: &Frame, is_minor: impl Fn(&BodyState) -> bool) -> Vec<Figure> {
        let Frame { stage, snapshot, phonemes, cast, .. } = frame;
        if self.0.len() > cast.len() {
            self.0.retain(|id, _| cast.contains_key(id));
        }
        let mut figures = Vec::with_capacity(cast.len());
        for (state, number) in snapshot.bodies.iter().zip(0..) {
            let Some(character) = cast.get(&state.id) else { continue };
            let spell = (snapshot.t.millis() + 11 * number) / SPARING_MS;
            let posed = |animator: &mut Animator| {
                let pose = animator.pose(stage, snapshot, phonemes).clone();
                Figure::new(state.id.clone(), character.clone(), pose, animator.props())
            };
            if let Some(player) = self.0.get_mut(&state.id).filter(|player| player.figure.character == *character) {
                if std::mem::replace(&mut player.spell, spell) != spell || !is_minor(state) {
                    player.figure = posed(&mut player.animator);
                }
                figures.push(player.figure.clone());
            } else {
                let mut animator = Animator::new(state.id.clone(), character.rig.clone());
                let figure = figures.push_mut(posed(&mut animator)).clone();
                self.0.insert(state.id.clone(), Player { animator, figure, spell });
            }
        }
        figures
    }
}
