//! How much of a line each hearer makes out. Nobody acts on words that were not heard.

use std::sync::Arc;

use acoustics::{UNDERSTOOD_IN_PART, UNDERSTOOD_WHOLE};
use language::{SpokenClause, acts};
use mind::{Percept, Utterance, Via};
use protocol::{Caption, EventKind, Reading, Signal, Time};
use scenario::{EntityId, Key};

use super::reach::{EARSHOT, Reach};
use crate::Exercise;
use crate::senses::Exposure;

const STRAINS_FOR: Time = Time::from_secs(3);
/// A reading survives the loss of words no longer than this, such as "to", but is then in doubt.
const SLIGHTEST_WORD: usize = 2;

impl Exercise {
    /// Hands a line to its hearers. Those of `answerers` who miss some of it show that they have.
    pub(super) fn let_hear(
        &mut self,
        utterance: &Utterance,
        reach: &Reach,
        exposure: &Exposure,
        answerers: &[EntityId],
    ) {
        let (speaker, mut missed) = (utterance.from, Vec::new());
        let (text, label) = (SpokenClause::caption_of(&utterance.text), &self.scenario.entities[speaker].label);
        let caption = Arc::new(Caption { speaker: label.clone(), text, radio: reach.radio });
        self.note_heard(speaker, &caption);
        for &hearer in &reach.hearers {
            let index = self.index_at(hearer, speaker, reach, exposure);
            let intelligibility = (index * 100.0).floor() / 100.0;
            let is_person = self.is_played(hearer);
            if is_person || index >= UNDERSTOOD_WHOLE {
                self.note_heard(hearer, &caption);
            }
            if is_person && index < UNDERSTOOD_IN_PART && reach.to.contains(&hearer) && self.ending().is_none() {
                self.emit(EventKind::Unheard { who: self.id(hearer), from: self.id(speaker), intelligibility });
            }
            // What a person makes out is for their own ears to decide.
            let heard = self.made_out(utterance, if is_person { 1.0 } else { index });
            let is_lost = |span| heard.iter().flat_map(|it| &it.readings.readings).all(|kept| kept.span != span);
            let has_missed = utterance.readings.readings.iter().any(|reading| is_lost(reading.span));
            let has_nothing = heard
                .as_ref()
                .is_none_or(|it| has_missed && it.readings.readings.iter().all(|kept| kept.act.act == acts::CALL));
            if let Some(heard) = heard.filter(|_| !has_nothing) {
                let weightiest =
                    heard.readings.readings.iter().filter(|it| it.act.topic.is_some()).max_by_key(|it| it.score);
                if let Some(reading) = weightiest.filter(|_| utterance.by_person && answerers.contains(&hearer)) {
                    self.check_on(hearer, &reading.act);
                }
                self.learn_from_talk(hearer, &heard, reach.radio);
                let unbelieved = self.unbelieved_claims(speaker, hearer);
                self.tell(hearer, &Percept::Heard(heard));
                self.note_learning(speaker, hearer, &unbelieved);
            }
            if (has_missed || has_nothing) && self.should_have_heard(hearer, speaker, reach) {
                self.note_miss(hearer, utterance);
                missed.extend((!(has_missed && answerers.contains(&hearer))).then_some(hearer));
            }
            if has_missed && answerers.contains(&hearer) {
                self.emit(EventKind::Unheard { who: self.id(hearer), from: self.id(speaker), intelligibility });
                if self.motion.is_present(hearer) {
                    self.motion.strain(hearer, self.now + STRAINS_FOR);
                    self.emit(EventKind::Signal { who: self.id(hearer), signal: Signal::CupEar });
                }
                self.tell(hearer, &Percept::Missed { from: speaker });
            }
        }
        for &absent in answerers.iter().filter(|who| !reach.hearers.contains(who)) {
            self.emit(EventKind::Unheard { who: self.id(absent), from: self.id(speaker), intelligibility: 0.0 });
        }
        if !missed.is_empty() && self.ending().is_none() {
            self.emit(EventKind::Missed { who: self.ids(&missed), from: self.id(speaker) });
        }
    }

    /// Nobody expects those further off to follow a line.
    fn should_have_heard(&self, hearer: EntityId, speaker: EntityId, reach: &Reach) -> bool {
        reach.to.contains(&hearer)
            || reach.on_net.contains(&hearer)
            || self.motion.position(hearer).distance(self.motion.position(speaker)) <= EARSHOT
    }

    pub(crate) fn is_speaking(&self, who: EntityId) -> bool {
        self.floor.speakers().any(|(speaker, _)| speaker == who)
            || (who == self.scenario.trainee && self.floor.human.has_floor())
    }

    fn index_at(&self, hearer: EntityId, speaker: EntityId, reach: &Reach, exposure: &Exposure) -> f32 {
        let noise = exposure.mean(hearer);
        let are_here = self.motion.is_present(speaker) && self.motion.is_present(hearer);
        let by_air = are_here.then(|| self.through_air(self.mouth(speaker, reach.to[0]), reach.effort, hearer, noise));
        let by_radio =
            reach.on_net.contains(&hearer).then(|| Self::over_radio(reach.effort, exposure.mean(speaker), noise));
        by_air.unwrap_or(0.0).max(by_radio.unwrap_or(0.0))
    }

    /// Between the two thresholds, the share of words that is lost falls from all to one.
    fn made_out(&mut self, utterance: &Utterance, index: f32) -> Option<Utterance> {
        if !(UNDERSTOOD_IN_PART..UNDERSTOOD_WHOLE).contains(&index) {
            return (index >= UNDERSTOOD_WHOLE).then(|| utterance.clone());
        }
        let mut kept: Vec<(u32, &str)> = (0..).zip(utterance.text.split_whitespace()).collect();
        let share = (UNDERSTOOD_WHOLE - index) / (UNDERSTOOD_WHOLE - UNDERSTOOD_IN_PART);
        let count = ((share * kept.len() as f32).ceil() as usize).min(kept.len());
        let lost: Vec<(u32, &str)> = (0..count).map(|_| kept.remove(self.dice.below(kept.len()))).collect();
        let matters = |word: &str| {
            word.chars().filter(|it| it.is_alphabetic()).count() > SLIGHTEST_WORD || word.contains(char::is_numeric)
        };
        let survives = |reading: &Reading| {
            !lost.iter().any(|(at, word)| (reading.span.start..reading.span.end).contains(at) && matters(word))
        };
        let mut heard = utterance.clone();
        heard.text = kept.iter().map(|(_, word)| *word).collect::<Vec<_>>().join(" ");
        heard.readings.readings.retain(survives);
        heard.readings = language::in_doubt(heard.readings);
        Some(heard)
    }

    /// A voice shows that its owner is here, and the team's own talk shows how its tasks stand.
    fn learn_from_talk(&mut self, hearer: EntityId, heard: &Utterance, radio: bool) {
        if !self.motion.is_present(hearer) {
            return;
        }
        let unseen = &mut self.senses.unseen[hearer.index()];
        let has_come = unseen.comings.extract_if(.., |other| *other == heard.from && !radio).count() > 0;
        let tells = |task: &scenario::TaskId| {
            let is_about = |it: &Reading| it.act.topic.as_ref() == Some(self.scenario.tasks.id(*task));
            let mut news = heard
                .readings
                .readings
                .iter()
                .filter(|it| [acts::ACCEPT, acts::ORDER, acts::INFORM].contains(&it.act.act.as_str()));
            !heard.by_person && news.any(is_about)
        };
        let told: Vec<_> = unseen.tasks.extract_if(.., |(task, _)| tells(task)).collect();
        if has_come {
            self.tell(hearer, &Percept::Presence { who: heard.from, present: self.motion.is_present(heard.from) });
        }
        told.into_iter()
            .for_each(|(task, _)| self.tell(hearer, &Percept::Task(self.progress(task), Via::Talk(heard.from))));
    }
}
