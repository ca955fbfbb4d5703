//! The noise at each listener, how much speech gets through it, and sounds that turn heads.

use acoustics::{End, Spectrum, at_listener, intelligibility};
use mind::Percept;
use protocol::{Effort, Time};
use scenario::{Detail, EntityId};

use crate::Exercise;
use crate::scene::{Sound, USUAL_SHAPE_DB};

/// The noise is sampled this often.
pub const LISTENS_EVERY: Time = Time::from_millis(200);
/// A sound is noticed once some band of it is this far above all the rest.
const NOTICED_FROM_DB: f32 = 10.0;
/// A sound that starts this far above the rest is startling, and wholly so this much further.
const STARTLES_FROM_DB: f32 = 30.0;
const STARTLES_OVER_DB: f32 = 25.0;
/// Even in dead silence, a sound has to be that far above this.
const QUIET_OUTDOORS_DB: f32 = 38.0;
const HOLDS_THE_EYES: Time = Time::from_millis(2500);
/// Gains in power over speech at 1 m: at a handset's microphone, and from its earpiece.
const AT_MICROPHONE: f32 = 400.0;
const FROM_EARPIECE: f32 = 30.0;

/// The noise at some listeners, over the length of a line.
#[derive(Clone, Default)]
pub struct Exposure {
    sums: Vec<(EntityId, Spectrum)>,
    samples: f32,
}

impl Exposure {
    pub fn add(&mut self, noises: Vec<(EntityId, Spectrum)>) {
        if self.sums.is_empty() {
            self.sums = noises;
        } else {
            self.sums.iter_mut().zip(noises).for_each(|((_, sum), (_, noise))| *sum += noise);
        }
        self.samples += 1.0;
    }

    pub fn mean(&self, who: EntityId) -> Spectrum {
        let sum = self.sums.binary_search_by_key(&who, |(known, _)| *known).map(|index| self.sums[index].1);
        sum.unwrap_or_default() * (1.0 / self.samples.max(1.0))
    }
}

impl Exercise {
    fn ears(&self, who: EntityId) -> End {
        End { position: self.motion.head(who), facing: Some(self.motion.line_of_sight(who)) }
    }

    fn sound_at(&self, sound: &Sound, ears: End) -> Spectrum {
        let Some(position) = self.sound_position(sound) else { return sound.spectrum };
        at_listener(&self.scenario.stage, sound.spectrum, End { position, facing: None }, ears)
    }

    /// Every sound, and every voice but those of the listener and the one listened to. Off the scene it is quiet.
    pub(crate) fn noise_at(&self, who: EntityId, listened_to: EntityId) -> Spectrum {
        let (mut noise, ears) = (Spectrum::default(), self.ears(who));
        if self.motion.is_present(who) {
            self.scene.sounds.iter().for_each(|sound| noise += self.sound_at(sound, ears));
            for (speaker, effort) in
                self.floor.speakers().filter(|(it, _)| ![who, listened_to].contains(it) && self.motion.is_present(*it))
            {
                noise += at_listener(&self.scenario.stage, Spectrum::of_speech(effort), self.ears(speaker), ears);
            }
        }
        noise
    }

    /// `listeners` is in order.
    pub(crate) fn noises(
        &self,
        listeners: impl Iterator<Item = EntityId>,
        speaker: EntityId,
    ) -> Vec<(EntityId, Spectrum)> {
        listeners.map(|who| (who, self.noise_at(who, speaker))).collect()
    }

    /// A character turns to whom it speaks. The trainee faces wherever the trainee faces.
    pub(crate) fn mouth(&self, speaker: EntityId, addressee: EntityId) -> End {
        let towards = (self.motion.head(addressee) - self.motion.head(speaker)).try_normalize();
        let is_turned = speaker != self.scenario.trainee && self.motion.is_present(addressee);
        End { facing: towards.filter(|_| is_turned).or(self.ears(speaker).facing), ..self.ears(speaker) }
    }

    pub(crate) fn through_air(&self, mouth: End, effort: Effort, hearer: EntityId, noise: Spectrum) -> f32 {
        intelligibility(at_listener(&self.scenario.stage, Spectrum::of_speech(effort), mouth, self.ears(hearer)), noise)
    }

    /// A radio link is as good as its worse end.
    pub(crate) fn over_radio(effort: Effort, at_speaker: Spectrum, at_hearer: Spectrum) -> f32 {
        let sent = intelligibility(Spectrum::of_speech(effort) * AT_MICROPHONE, at_speaker);
        sent.min(intelligibility(Spectrum::of_speech(Effort::Raised) * FROM_EARPIECE, at_hearer))
    }

    /// The index for one speaking to another now, face to face.
    pub fn intelligibility(&self, speaker: EntityId, effort: Effort, hearer: EntityId) -> f32 {
        self.through_air(self.mouth(speaker, hearer), effort, hearer, self.noise_at(hearer, speaker))
    }

    pub(super) fn notice_sounds(&mut self) {
        for index in 0..self.scene.sounds.len() {
            let sound = &self.scene.sounds[index];
            let Some(source) = sound.source else { continue };
            let prominence = |who: EntityId| {
                let (ears, mut rest) = (self.ears(who), Spectrum::default());
                let others = self.scene.sounds.iter().filter(|other| other.instance != sound.instance);
                others.for_each(|other| rest += self.sound_at(other, ears));
                (who, self.sound_at(sound, ears).prominence_db(rest))
            };
            let listeners = self.roles.iter().copied().filter(|&who| who != source && self.motion.is_present(who));
            let unaware = listeners.filter(|who| sound.noticed_by.binary_search(who).is_err());
            let noticing: Vec<(EntityId, f32)> =
                unaware.map(prominence).filter(|(_, db)| *db >= NOTICED_FROM_DB).collect();
            let quiet_outdoors = Spectrum::of_sound(USUAL_SHAPE_DB, QUIET_OUTDOORS_DB);
            let (name, spot, is_onset) = (sound.sound.clone(), sound.spot, self.now <= sound.started + LISTENS_EVERY);
            for &(who, prominence_db) in &noticing {
                let loudness_db =
                    self.sound_at(&self.scene.sounds[index], self.ears(who)).prominence_db(quiet_outdoors);
                let force = ((prominence_db.min(loudness_db) - STARTLES_FROM_DB) / STARTLES_OVER_DB).min(1.0) * 0.85;
                if is_onset && force > 0.0 {
                    self.tell(who, &Percept::Startled { sound: name.clone(), source, force });
                }
                if spot.is_some() || self.sees(who, source) < Some(Detail::Medium) {
                    self.turn_suddenly(who, source, spot, self.now + HOLDS_THE_EYES);
                }
            }
            let noticed_by = &mut self.scene.sounds[index].noticed_by;
            noticed_by.extend(noticing.iter().map(|(who, _)| *who));
            noticed_by.sort();
        }
    }
}
