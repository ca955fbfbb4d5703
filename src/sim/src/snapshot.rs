use glam::Vec3;
use mind::Mind;
use protocol::{BodyState, Snapshot, SoundState};

use crate::Exercise;
use crate::scene::Sound;

/// A sound comes from about this far above whatever makes it.
const SOUND_HEIGHT: f32 = 1.0;

impl Exercise {
    pub(crate) fn sound_position(&self, sound: &Sound) -> Option<Vec3> {
        Some(sound.spot.or(sound.source.map(|source| self.motion.position(source)))? + Vec3::Y * SOUND_HEIGHT)
    }

    pub(crate) fn body_states(&self) -> Vec<BodyState> {
        let demeanour_of = |who| self.mind(who).map(Mind::demeanour);
        self.motion.body_states(&self.scenario, self.now, |who| self.is_on_the_radio(who), demeanour_of)
    }

    pub fn snapshot(&self) -> Snapshot {
        let sounds = self.scene.sounds.iter().map(|sound| SoundState {
            instance: sound.instance,
            sound: sound.sound.clone(),
            started: sound.started,
            position: self.sound_position(sound),
            level_db: sound.level_db,
        });
        let trainee = self.scenario.trainee;
        let mut snapshot = Snapshot {
            t: self.now,
            phase: self.phase,
            viewpoint: self.motion.viewpoint(trainee),
            tracked_head: self.motion.tracked_head(trainee),
            seated: self.drive.is_some(),
            pointed_at: self.motion.pointed_at(trainee, self.now),
            bodies: self.body_states(),
            blocks: self.behaviours.blocks(),
            voices: self.voices(),
            sounds: sounds.filter(|_| self.phase != protocol::Phase::Ended).collect(),
            effects: self.scene.effects().collect(),
            captions: self.captions(),
            headline: self.ending().map(|(ending, _)| ending.headline.clone()),
            broadcast: None,
            dressing: protocol::Dressing::default(),
        };
        self.televise(&mut snapshot);
        snapshot
    }
}
