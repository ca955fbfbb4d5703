//! Picks a way of coping with the strongest trouble, and changes a belief, goal or intention by it.

use protocol::{EventKind, Time};
use scenario::{Emotion, EntityId, Keyword, Personality, Strategy, Trigger};

use super::concern::{Concern, Fate};
use super::{Feeling, Occasion, Stake};
use crate::Mind;
use crate::account::account;
use crate::exchange::Subject;

/// Anything milder is borne.
const NEEDS_COPING: f32 = 0.4;
/// Sooner than use a strategy that it leans to less than this, a mind bears the feeling.
const IN_CHARACTER: f32 = 0.3;
const BETWEEN_COPINGS: Time = Time::from_secs(1);
/// A trouble that stays as it is is coped with this often.
const COPING_LASTS: Time = Time::from_secs(70);
pub const BETWEEN_OUTBURSTS: Time = Time::from_secs(20);

/// How much a personality leans to a strategy.
fn leaning(strategy: Strategy, personality: &Personality) -> f32 {
    let Personality { openness: o, conscientiousness: c, extraversion: e, agreeableness: a, stability: s } =
        *personality;
    match strategy {
        Strategy::Plan => 0.55 + 0.3 * c + 0.1 * o + 0.1 * s,
        Strategy::Act => 0.55 + 0.3 * e - 0.2 * a - 0.1 * s,
        Strategy::SeekSupport => 0.45 + 0.25 * e + 0.25 * a - 0.2 * s,
        Strategy::MakeAmends => 0.45 + 0.35 * a + 0.15 * c,
        Strategy::ShiftBlame => 0.5 - 0.45 * a - 0.1 * s,
        Strategy::WishfulThinking => 0.3 + 0.25 * o - 0.25 * c,
        Strategy::Distancing => 0.25 + 0.25 * s - 0.2 * a - 0.1 * e,
        Strategy::Resignation => 0.25 - 0.25 * e - 0.15 * c,
    }
}

impl Mind {
    pub(super) fn cope(&mut self) {
        if self.now < self.affect.copes_next {
            return;
        }
        // Blame is dealt with before the pain that comes with it.
        let mut troubles: Vec<&Feeling> = self
            .affect
            .feelings
            .iter()
            .filter(|it| !it.emotion.is_pleasant() && it.intensity >= NEEDS_COPING)
            .collect();
        troubles.sort_by_key(|feeling| !matches!(feeling.emotion, Emotion::Guilt | Emotion::Anger));
        let choice = troubles.into_iter().find_map(|feeling| {
            let index = self.affect.concerns.iter().position(|concern| feeling.stake == Stake::Goal(concern.wanted))?;
            Some((index, feeling.clone(), self.best_strategy(&self.affect.concerns[index], feeling)?))
        });
        let Some((index, feeling, strategy)) = choice else { return };
        // Coping changes the very beliefs that explain it.
        let reasons = account(self.tell_coping(strategy, &feeling));
        self.apply(strategy, index);
        self.affect.coped_with = Some(feeling.clone());
        let (affect, now) = (&mut self.affect, self.now);
        affect.concerns[index].tried.push(strategy);
        affect.concerns[index].coped_at = Some(now);
        (affect.strategy, affect.copes_next, affect.is_outdated) = (Some(strategy), now + BETWEEN_COPINGS, true);
        let (who, cause) = (self.id(self.me), format!("{} {}", feeling.emotion.word(), self.cause(&feeling)));
        self.show(EventKind::Coping { who, strategy: strategy.word().into(), cause }, reasons);
        let task = match feeling.occasion {
            Occasion::Talk(task) => Some(task),
            Occasion::Task(task) if strategy == Strategy::Act => Some(task),
            _ => None,
        };
        // The first scare may come before anything has been said, but one outburst does not follow hard on another.
        let can_wait = task.is_none() || self.affect.outburst.is_some();
        if strategy == Strategy::Act {
            let outburst = self.affect.outburst.take();
            self.withdraw(outburst);
        } else if self.voice.is_busy() || (can_wait && now < self.affect.keeps_quiet_until) {
            return;
        }
        self.prompt(Trigger::Cope, self.scenario.lead, Subject { task, ..Subject::default() }, &[]);
        if let Some(line) = self.voice.newest_pending() {
            (self.affect.outburst, self.affect.keeps_quiet_until) = (Some(line), now + BETWEEN_OUTBURSTS);
        }
    }

    fn best_strategy(&self, concern: &Concern, feeling: &Feeling) -> Option<Strategy> {
        let is_fresh_talk = matches!(feeling.occasion, Occasion::Talk(task)
            if self.affect.threats.iter().any(|threat| threat.task == task && Some(threat.since) > concern.coped_at));
        let has_just_coped = |other: &Concern| other.coped_at.is_some_and(|at| self.now < at + COPING_LASTS);
        // Worry that comes of a need is coped with once, for the goal and the need together.
        let mut related = self.affect.concerns.iter().filter(|other| other.serves == Some(concern.wanted));
        if (has_just_coped(concern) && !is_fresh_talk)
            || related.any(|need| has_just_coped(need) && need.fate == Fate::Lost)
        {
            return None;
        }
        let worth = |strategy: Strategy| {
            // What has not helped is turned to less and less, except by someone who can still do something.
            let uses = concern.tried.iter().filter(|&&tried| tried == strategy && strategy != Strategy::Plan).count();
            leaning(strategy, &self.role().personality) - 0.06 * uses as f32
        };
        let open = Strategy::ALL.iter().map(|(_, strategy)| *strategy).filter(|&it| self.can_use(it, concern, feeling));
        open.filter(|&it| worth(it) >= IN_CHARACTER).max_by(|&a, &b| worth(a).total_cmp(&worth(b)))
    }

    fn can_use(&self, strategy: Strategy, concern: &Concern, feeling: &Feeling) -> bool {
        let is_untried = !concern.tried.contains(&strategy);
        let is_final = concern.fate == Fate::Lost && self.scenario.facts[concern.wanted.fact].irreversible;
        let has_a_say = !self.role().outsider;
        let is_worked_off =
            concern.tried.contains(&Strategy::MakeAmends) || concern.tried.contains(&Strategy::ShiftBlame);
        match (strategy, feeling.emotion) {
            (Strategy::MakeAmends, Emotion::Guilt) => !is_worked_off,
            (Strategy::ShiftBlame, Emotion::Guilt) => !is_worked_off && self.scapegoat(concern).is_some(),
            (_, Emotion::Guilt) => false,
            (Strategy::Plan, _) => has_a_say && concern.fate != Fate::Lost,
            (Strategy::Act, Emotion::Anger) => is_untried && self.beliefs.is_present(feeling.person),
            (Strategy::SeekSupport, Emotion::Fear | Emotion::Distress) => !is_final && feeling.person != self.me,
            (Strategy::WishfulThinking, Emotion::Fear) => is_untried,
            (Strategy::Distancing, _) => is_untried && (concern.fate == Fate::Lost || !has_a_say) && !is_worked_off,
            (Strategy::Resignation, Emotion::Distress) => is_untried && !is_worked_off,
            _ => false,
        }
    }

    /// Of the others who had a hand in it, the one whom the mind thinks least of.
    fn scapegoat(&self, concern: &Concern) -> Option<EntityId> {
        let others = self.scenario.facts[concern.wanted.fact].caused_by.iter().copied().filter(|&who| who != self.me);
        others.min_by(|&a, &b| self.affect.regard(a).total_cmp(&self.affect.regard(b)))
    }

    fn apply(&mut self, strategy: Strategy, index: usize) {
        let (scapegoat, now) = (self.scapegoat(&self.affect.concerns[index]), self.now);
        let concern = &mut self.affect.concerns[index];
        let wanted = concern.wanted;
        let mut scale_goal =
            |factor: f32| self.values.iter_mut().filter(|it| it.wanted == wanted).for_each(|it| it.weight *= factor);
        match strategy {
            Strategy::Plan => {
                concern.comfort = (concern.comfort.0.max(0.15), now);
                self.initiative.hurry();
            }
            // These are done to the world, by the scenario's moves.
            Strategy::Act | Strategy::SeekSupport => {}
            Strategy::MakeAmends => {
                concern.blame *= 0.7;
                self.initiative.hurry();
            }
            Strategy::ShiftBlame => {
                (concern.person, concern.blame) = (scapegoat.unwrap_or(concern.person), concern.blame * 0.5)
            }
            Strategy::WishfulThinking => concern.comfort = (0.5, now),
            Strategy::Distancing | Strategy::Resignation => {
                let share = if strategy == Strategy::Distancing { 0.7 } else { 0.45 };
                match concern.serves {
                    Some(_) => concern.comfort = (1.0 - share, now),
                    None => scale_goal(share),
                }
            }
        }
    }
}
