//! The lines that are playing, as one listener's snapshot shows them.

use glam::Vec3;
use protocol::{Caption, ClauseKind, VoiceState, direction_of_yaw};
use scenario::EntityId;

use super::playing::Speech;
use crate::Exercise;

/// A longer line is captioned a clause at a time.
const LONGEST_CAPTION: usize = 150;

impl Exercise {
    pub(crate) fn is_on_the_radio(&self, who: EntityId) -> bool {
        self.floor.playing.iter().any(|speech| speech.speaker == who && speech.reach.radio)
    }

    pub(crate) fn voices(&self, listener: EntityId) -> Vec<VoiceState> {
        let view = self.motion.viewpoint(listener);
        let voice = |speech: &Speech| {
            let is_own = speech.speaker == listener;
            // Someone who has just spoken the words themselves does not need them played back.
            let clause = speech.current().filter(|it| !(is_own && matches!(it.words.kind, ClauseKind::Take(_))))?;
            speech.reach.audience.contains(&listener).then_some(())?;
            let is_there = self.motion.is_present(speech.speaker) && self.motion.is_present(listener) && !is_own;
            let is_from_a_set = speech.reach.radio && !is_there && !is_own;
            let position = match (is_there, is_from_a_set) {
                (true, _) => self.motion.head(speech.speaker),
                // The trainee's radio set is carried on the left; a broadcast comes from straight ahead.
                (false, true) => view.position + direction_of_yaw(view.yaw_deg + 40.0) * 1.2 - Vec3::Y * 0.2,
                (false, false) => view.position + direction_of_yaw(view.yaw_deg) * 1.5,
            };
            let (who, effort, radio) = (self.id(speech.speaker), speech.reach.effort, is_from_a_set);
            Some(VoiceState { clause: clause.id?, who, started: clause.started?, position, effort, radio })
        };
        let voices = self.floor.playing.iter().filter_map(voice).chain(self.vocal_voices(listener));
        voices.filter(|_| self.phase != protocol::Phase::Ended).collect()
    }

    pub(crate) fn captions(&self, listener: EntityId) -> Vec<Caption> {
        let label = |who: EntityId| self.scenario.entities[who].label.clone();
        let lines = self
            .floor
            .playing
            .iter()
            .filter(|speech| speech.reach.audible && speech.reach.audience.contains(&listener))
            .map(|speech| {
                let whole = speech.caption(|_| true);
                let clause = speech.current().filter(|_| whole.len() > LONGEST_CAPTION);
                let text = clause.map_or(whole, |clause| clause.words.text.clone());
                Caption { speaker: label(speech.speaker), text, radio: speech.reach.radio }
            });
        let characters = lines.chain(self.vocal_captions(listener)).filter(|_| self.phase != protocol::Phase::Ended);
        let own =
            self.floor.human.caption(self.now).filter(|_| self.is_within_earshot(listener, self.scenario.trainee));
        own.map(|text| Caption { speaker: label(self.scenario.trainee), text: text.into(), radio: false })
            .into_iter()
            .chain(characters)
            .collect()
    }
}
