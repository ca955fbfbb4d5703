//! What can be heard and seen, besides bodies and speech.

use acoustics::Spectrum;
use glam::Vec3;
use protocol::{Colour, Effect, EffectKind, Id, Time};
use scenario::EntityId;

use crate::Exercise;
use crate::routine::POINTS_FOR;

/// Past these limits the oldest gives way, so that a cue fired without end cannot fill the memory.
const MOST_SOUNDS: usize = 48;
const MOST_EFFECTS: usize = 24;
/// For a sound that the scenario gives no spectrum: most outdoor noise falls off like this.
pub const USUAL_SHAPE_DB: [f32; 8] = [0.0, 0.0, -1.0, -2.0, -4.0, -7.0, -11.0, -16.0];
/// How long a blast's dust, or smoke whose source has stopped, stays in the air.
const CLEARS_IN: Time = Time::from_secs(14);
const DUST: Colour = Colour([0x9c, 0x8c, 0x72]);

#[derive(Clone)]
pub struct Sound {
    pub instance: u32,
    pub sound: Id,
    pub source: Option<EntityId>,
    /// Where the instructor put it. Its source then only names the direction.
    pub spot: Option<Vec3>,
    pub level_db: f32,
    pub started: Time,
    /// At 1 m, or with no source at every listener.
    pub spectrum: Spectrum,
    /// In order.
    pub noticed_by: Vec<EntityId>,
    ends: Option<Time>,
}

#[derive(Clone, Default)]
pub struct Scene {
    pub sounds: Vec<Sound>,
    /// Each with its source.
    effects: Vec<(EntityId, Effect)>,
    sounds_started: u32,
}

impl Scene {
    pub fn effects(&self) -> impl Iterator<Item = Effect> {
        self.effects.iter().map(|(_, effect)| effect.clone())
    }

    pub fn hush(&mut self, who: EntityId, now: Time) {
        self.sounds.retain(|sound| sound.source != Some(who) || sound.spot.is_some());
        for (_, effect) in self.effects.iter_mut().filter(|(source, it)| *source == who && it.kind != EffectKind::Blast)
        {
            effect.stopped.get_or_insert(now);
        }
    }
}

impl Exercise {
    pub(crate) fn start_sound(
        &mut self,
        sound: &Id,
        source: Option<EntityId>,
        spot: Option<Vec3>,
        level_db: f32,
        length: Option<Time>,
    ) {
        let (scene, ends) = (&mut self.scene, length.map(|length| self.now + length));
        let spectrum =
            Spectrum::of_sound(self.scenario.spectra.get(sound).copied().unwrap_or(USUAL_SHAPE_DB), level_db);
        // The same sound at a new level carries on, and surprises nobody who had noticed it.
        let is_same =
            |it: &&mut Sound| it.sound == *sound && (it.source, it.spot) == (source, spot) && it.ends.is_none();
        if let Some(playing) = scene.sounds.iter_mut().find(is_same) {
            (playing.level_db, playing.spectrum, playing.ends) = (level_db, spectrum, ends);
            return;
        }
        scene.sounds.drain(..scene.sounds.len().saturating_sub(MOST_SOUNDS - 1));
        scene.sounds_started += 1;
        let (instance, sound, started) = (scene.sounds_started, sound.clone(), self.now);
        scene.sounds.push(Sound {
            instance,
            sound,
            source,
            spot,
            level_db,
            started,
            spectrum,
            noticed_by: Vec::new(),
            ends,
        });
    }

    pub(crate) fn show(&mut self, kind: EffectKind, at: EntityId, colour: Colour) {
        let (position, effects) = (self.motion.position(at), &mut self.scene.effects);
        effects.drain(..effects.len().saturating_sub(MOST_EFFECTS - 1));
        effects.push((at, Effect { kind, position, colour, started: self.now, stopped: None }));
    }

    pub(crate) fn blast(&mut self, at: EntityId, spot: Option<Vec3>) {
        self.show(EffectKind::Blast, at, DUST);
        self.scene.effects.last_mut().zip(spot).into_iter().for_each(|((_, blast), spot)| blast.position = spot);
        let centre = spot.unwrap_or(self.motion.position(at));
        self.motion.flinch(self.now, centre);
        for who in self.roles.clone() {
            if self.motion.position(who).distance(centre) <= crate::motion::FLINCH_WITHIN {
                self.turn_suddenly(who, at, spot, self.now + POINTS_FOR);
            }
        }
    }

    /// Ends what is over, keeps smoke with its source, raises a rotor's dust, and moves levers and needles.
    pub(crate) fn run_scene(&mut self) {
        let (now, scenario) = (self.now, self.scenario.clone());
        self.scene.sounds.retain(|sound| sound.ends.is_none_or(|ends| now < ends));
        self.scene.effects.retain_mut(|(source, effect)| {
            match effect.kind {
                EffectKind::Blast => return now < effect.started + CLEARS_IN,
                _ if effect.stopped.is_some() => {}
                EffectKind::Smoke | EffectKind::Marker => effect.position = self.motion.position(*source),
                EffectKind::Downwash => match self.motion.downwash(*source) {
                    Some(position) => effect.position = position,
                    None => effect.stopped = Some(now),
                },
            }
            effect.stopped.is_none_or(|stopped| now < stopped + CLEARS_IN)
        });
        for (who, thing) in scenario.entities.iter() {
            let is_blowing = |(source, it): &(EntityId, Effect)| {
                *source == who && it.kind == EffectKind::Downwash && it.stopped.is_none()
            };
            if thing.gear == stage::Gear::Rotor
                && self.motion.downwash(who).is_some()
                && !self.scene.effects.iter().any(is_blowing)
            {
                self.show(EffectKind::Downwash, who, DUST);
            }
            if !thing.shows.is_empty() {
                let setting =
                    thing.shows.iter().rfind(|(when, _)| when.holds(self)).map_or(0.0, |(_, setting)| *setting);
                self.motion.set_towards(who, setting);
            }
        }
    }
}
