use glam::Vec3;
use mind::Mind;
use protocol::{BodyState, Id, Snapshot, SoundState};
use scenario::EntityId;

use crate::Exercise;
use crate::scene::Sound;

/// A sound comes from about this far above whatever makes it.
const SOUND_HEIGHT: f32 = 1.0;

impl Exercise {
    pub(crate) fn sound_position(&self, sound: &Sound) -> Option<Vec3> {
        Some(sound.spot.or(sound.source.map(|source| self.motion.position(source)))? + Vec3::Y * SOUND_HEIGHT)
    }

    pub(crate) fn body_states(&self) -> Vec<BodyState> {
        self.bodies_seen_by(self.scenario.trainee)
    }

    fn bodies_seen_by(&self, viewer: EntityId) -> Vec<BodyState> {
        let demeanour_of = |who| self.mind(who).map(Mind::demeanour);
        self.motion.body_states(&self.scenario, viewer, self.now, |who| self.is_on_the_radio(who), demeanour_of)
    }

    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_of(self.scenario.trainee)
    }

    /// What a person in this role sees and hears.
    pub fn snapshot_for(&self, role: &Id) -> Option<Snapshot> {
        let viewer = self.scenario.entities.find(role).filter(|&who| self.scenario.is_character(who))?;
        Some(self.snapshot_of(viewer))
    }

    fn snapshot_of(&self, viewer: EntityId) -> Snapshot {
        let sounds = self.scene.sounds.iter().map(|sound| SoundState {
            instance: sound.instance,
            sound: sound.sound.clone(),
            started: sound.started,
            position: self.sound_position(sound),
            level_db: sound.level_db,
        });
        let mut snapshot = Snapshot {
            t: self.now,
            phase: self.phase,
            viewpoint: self.motion.viewpoint(viewer),
            tracked_head: self.motion.tracked_head(viewer),
            seated: self.drive.is_some() && viewer == self.scenario.trainee,
            pointed_at: self.motion.pointed_at(viewer, self.now),
            bodies: self.bodies_seen_by(viewer),
            blocks: self.behaviours.blocks(),
            voices: self.voices(viewer),
            sounds: sounds.filter(|_| self.phase != protocol::Phase::Ended).collect(),
            effects: self.scene.effects().collect(),
            captions: self.captions(viewer),
            headline: self.ending().map(|(ending, _)| ending.headline.clone()),
            broadcast: None,
            dressing: self.dressing(viewer),
        };
        self.televise(&mut snapshot);
        if snapshot.broadcast.is_some() {
            snapshot.dressing = Default::default();
        }
        snapshot
    }
}
