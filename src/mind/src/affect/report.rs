//! Tells the world's observers when a feeling, the mood or a regard has changed markedly.

use std::collections::BTreeMap;

use protocol::{EventKind, Id, Mood};
use scenario::{Emotion, EntityId, Keyword, Literal};

use super::{Feeling, Occasion, Stake, mood};
use crate::{Intent, Mind, describe};

const MARKED_CHANGE: f32 = 0.15;

#[derive(Clone, Default)]
pub struct Reported {
    feelings: BTreeMap<Emotion, Feeling>,
    mood: Option<Mood>,
    regard: BTreeMap<EntityId, f32>,
}

fn rounded(amount: f32) -> f32 {
    (amount * 100.0).round() / 100.0
}

impl Mind {
    pub(super) fn report_affect(&mut self) {
        let who = self.id(self.me);
        for emotion in Self::all_emotions() {
            let (now, before) = (self.affect.strongest(emotion), self.affect.reported.feelings.get(&emotion));
            let changed = match (now, before) {
                (Some(now), None) if now.intensity >= MARKED_CHANGE => now.clone(),
                (Some(now), Some(before)) if is_marked(now, before) => now.clone(),
                (None, Some(before)) => Feeling { intensity: 0.0, ..before.clone() },
                _ => continue,
            };
            let reasons = self.account_for_change(&changed, before.map(|before| before.intensity));
            let event = EventKind::Emotion {
                who: who.clone(),
                emotion: emotion.word().into(),
                intensity: rounded(changed.intensity),
                cause: self.cause(&changed),
                goal: self.stake_id(changed.stake),
                event: self.occasion_id(&changed.occasion),
                person: self.id(changed.person),
            };
            self.show(event, reasons);
            let feelings = &mut self.affect.reported.feelings;
            if changed.intensity > 0.0 {
                feelings.insert(emotion, changed)
            } else {
                feelings.remove(&emotion)
            };
        }
        let Mood { pleasure, arousal, dominance } = self.affect.mood;
        let reported = &mut self.affect.reported;
        if reported
            .mood
            .is_none_or(|before| mood::vector(before).distance(mood::vector(self.affect.mood)) >= MARKED_CHANGE)
        {
            reported.mood = Some(self.affect.mood);
            let mood = Mood { pleasure: rounded(pleasure), arousal: rounded(arousal), dominance: rounded(dominance) };
            self.intents.push(Intent::Show(EventKind::Mood { who: who.clone(), mood }));
        }
        for (&other, &regard) in &self.affect.regard {
            if reported.regard.insert(other, regard) != Some(regard) {
                let toward = self.scenario.entities.id(other).clone();
                self.intents.push(Intent::Show(EventKind::Regard {
                    who: who.clone(),
                    toward,
                    regard: rounded(regard),
                }));
            }
        }
    }

    fn stake_id(&self, stake: Stake) -> Id {
        match stake {
            Stake::Goal(goal) => self.scenario.literal_id(goal),
            Stake::Safety => "safety".into(),
            Stake::Standing => "standing".into(),
        }
    }

    fn occasion_id(&self, occasion: &Occasion) -> Id {
        match occasion {
            Occasion::Task(task) | Occasion::Awaited(task) | Occasion::Talk(task) => {
                self.scenario.tasks.id(*task).clone()
            }
            Occasion::Fact(literal) => self.scenario.literal_id(*literal),
            Occasion::Named(name) => name.clone(),
        }
    }

    pub(crate) fn cause(&self, feeling: &Feeling) -> String {
        let (tasks, name) = (&self.scenario.tasks, &self.scenario.entities[feeling.person].name);
        let stated = |literal: Literal| format!("\"{}\"", describe(&self.scenario, literal));
        let stake = match feeling.stake {
            Stake::Goal(goal) => format!("the goal {}", stated(goal)),
            other => self.stake_id(other).to_string(),
        };
        let occasion = match &feeling.occasion {
            Occasion::Task(task) => format!("the decision by {name} to {}", tasks[*task].name),
            Occasion::Awaited(task) => format!("waiting for {name} to {}", tasks[*task].name),
            Occasion::Talk(task) => format!("talk by {name} of a plan to {}", tasks[*task].name),
            Occasion::Fact(literal) => format!("{} ({name})", stated(*literal)),
            Occasion::Named(what) if what == super::CIRCUMSTANCES => return "over how things stand".into(),
            Occasion::Named(act) if self.scenario.social.contains_key(act) => {
                return format!("over what {name} said, to {}", act.replace('-', " "));
            }
            Occasion::Named(what) => format!("{what}, from {name}"),
        };
        format!("over {stake}: {occasion}")
    }
}

/// A new cause is news only if it is more than one feeling overtaking another as both fade.
fn is_marked(now: &Feeling, before: &Feeling) -> bool {
    let change = now.intensity - before.intensity;
    let has_new_cause =
        now.person != before.person || (now.occasion != before.occasion && matches!(now.occasion, Occasion::Talk(_)));
    change.abs() >= MARKED_CHANGE || (has_new_cause && change > 0.03)
}
