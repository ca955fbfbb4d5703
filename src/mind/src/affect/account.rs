//! Why a mind feels as it does: what happened, whom it blames, what it wants, and how it knows.

use language::acts;
use scenario::{Emotion, Keyword, Literal, Strategy, TaskStatus, Trait};

use super::concern::{Concern, Fate};
use super::{Feeling, Occasion, Stake};
use crate::account::account;
use crate::{Mind, clock, stated};

/// A trait this far from the middle is worth a mention.
const MARKED: f32 = 0.25;

/// What the strategy is, and the side of a trait that most favours it.
pub fn strategy_words(strategy: Strategy) -> (&'static str, Trait, f32) {
    match strategy {
        Strategy::Plan => ("working out what to do next", Trait::Conscientiousness, 1.0),
        Strategy::Act => ("confronting whoever is to blame", Trait::Extraversion, 1.0),
        Strategy::SeekSupport => ("turning to others for help", Trait::Extraversion, 1.0),
        Strategy::MakeAmends => ("trying to put it right", Trait::Agreeableness, 1.0),
        Strategy::ShiftBlame => ("putting the blame on someone else", Trait::Agreeableness, -1.0),
        Strategy::WishfulThinking => ("believing that all will be well", Trait::Conscientiousness, -1.0),
        Strategy::Distancing => ("caring less about it", Trait::Stability, 1.0),
        Strategy::Resignation => ("giving up on it", Trait::Extraversion, -1.0),
    }
}

fn adjective(emotion: Emotion) -> &'static str {
    match emotion {
        Emotion::Hope => "hopeful",
        Emotion::Joy => "glad",
        Emotion::Relief => "relieved",
        Emotion::Gratitude => "grateful",
        Emotion::Fear => "afraid",
        Emotion::Distress => "distressed",
        Emotion::Disappointment => "disappointed",
        Emotion::Guilt => "guilty",
        Emotion::Anger => "angry",
    }
}

impl Mind {
    /// Why the mind is rattled enough to err.
    pub fn account_for_stress(&self) -> Vec<String> {
        account(self.stress().into_iter().flat_map(|stress| self.tell_feeling(stress)))
    }

    pub(crate) fn tell_latest_coping(&self) -> Vec<String> {
        let latest = self.affect.strategy.zip(self.affect.coped_with.as_ref());
        latest.map(|(strategy, feeling)| self.tell_coping(strategy, feeling)).unwrap_or_default()
    }

    pub(super) fn tell_coping(&self, strategy: Strategy, feeling: &Feeling) -> Vec<String> {
        let (words, which, side) = strategy_words(strategy);
        let nature = self.nature(which, side).map(|it| format!(", as someone {it} would")).unwrap_or_default();
        let coping = format!("{} copes with {} by {words}{nature}", self.name_of(self.me), feeling.emotion.word());
        [vec![coping], self.tell_feeling(feeling)].concat()
    }

    pub(crate) fn tell_feeling(&self, feeling: &Feeling) -> Vec<String> {
        let (me, state) = (self.name_of(self.me), self.state_words(feeling));
        let occasion = self.occasion_words(feeling);
        let deed = occasion.strip_prefix(self.name_of(feeling.person)).filter(|_| feeling.emotion == Emotion::Anger);
        let mut clauses = vec![match deed {
            Some(deed) if deed.starts_with(' ') => format!("{me} feels {state}, who{deed}"),
            _ => format!("{me} feels {state} because {occasion}"),
        }];
        let is_same =
            |it: &Feeling| (it.emotion, it.stake, &it.occasion) == (feeling.emotion, feeling.stake, &feeling.occasion);
        let caught = self.affect.passing.iter().filter(|it| is_same(&it.feeling)).find_map(|it| it.caught_from);
        if let Some(from) = caught {
            let from = self.name_of(from);
            clauses
                .push(format!("{} sides with {from}, and has caught the feeling from {from}'s voice", self.pronoun()));
        } else if let Some(concern) = self.concern_of(feeling) {
            clauses.extend(self.knowledge_words(feeling));
            clauses.extend(self.tell_stake(concern));
            clauses.extend(self.blame_words(feeling, concern));
        }
        let (which, side) =
            if feeling.emotion == Emotion::Anger { (Trait::Agreeableness, -1.0) } else { (Trait::Stability, -1.0) };
        let nature = self.nature(which, side).or_else(|| self.nature(Trait::Stability, -1.0));
        let nature = nature.filter(|_| !feeling.emotion.is_pleasant());
        clauses
            .extend(nature.map(|it| format!("{} is {it} by nature, and so feels it more than most", self.pronoun())));
        clauses
    }

    pub(super) fn concern_of(&self, feeling: &Feeling) -> Option<&Concern> {
        self.affect.concerns.iter().find(|concern| feeling.stake == Stake::Goal(concern.wanted))
    }

    fn nature(&self, which: Trait, side: f32) -> Option<&'static str> {
        let (low, high) = match which {
            Trait::Openness => ("conventional", "imaginative"),
            Trait::Conscientiousness => ("easy-going", "conscientious"),
            Trait::Extraversion => ("withdrawn", "outspoken"),
            Trait::Agreeableness => ("hard-edged", "good-natured"),
            Trait::Stability => ("highly strung", "steady"),
        };
        (self.role().personality.get(which) * side >= MARKED).then_some(if side < 0.0 { low } else { high })
    }

    pub(super) fn state_words(&self, feeling: &Feeling) -> String {
        let (adjective, person) = (adjective(feeling.emotion), self.name_of(feeling.person));
        match feeling.emotion {
            Emotion::Anger => format!("{adjective} with {person}"),
            Emotion::Gratitude => format!("{adjective} to {person}"),
            _ => adjective.into(),
        }
    }

    /// A clause that can follow "because".
    pub(super) fn occasion_words(&self, feeling: &Feeling) -> String {
        let (person, concern) = (self.name_of(feeling.person), self.concern_of(feeling));
        match (&feeling.occasion, feeling.emotion) {
            (&Occasion::Talk(task), Emotion::Relief) => {
                format!("nothing came of the talk of a plan to {}", self.task_words(task))
            }
            (&Occasion::Talk(task), _) => format!("there is talk of a plan to {}", self.task_words(task)),
            (&Occasion::Awaited(task), Emotion::Hope) => format!("there is still time to {}", self.task_words(task)),
            (&Occasion::Awaited(task), _) if self.scenario.tasks[task].responsible == feeling.person => {
                format!("there is no word yet that {person} has set out to {}", self.task_words(task))
            }
            (&Occasion::Awaited(task), _) => {
                format!("{person} has not yet given the order to {}", self.task_words(task))
            }
            (&Occasion::Task(task), emotion) => {
                let (name, is_planned) = (self.task_words(task), concern.is_some_and(|it| it.steps.contains(&task)));
                match emotion {
                    Emotion::Fear if is_planned => format!("the plan to {name} is in hand, but could still fail"),
                    Emotion::Hope => format!("the plan to {name} is in hand"),
                    _ if concern.is_some_and(|it| it.fate == Fate::Held)
                        && self.beliefs.task(task).status == TaskStatus::Done =>
                    {
                        format!("the plan to {name} has been carried out")
                    }
                    _ => format!("{} decided to {name}", self.name_of(self.scenario.tasks[task].authority[0])),
                }
            }
            (&Occasion::Fact(literal), _) => stated(&self.scenario, literal),
            (Occasion::Named(sound), _) if feeling.stake == Stake::Safety => {
                format!("there was a sudden loud noise ({}) from the direction of {person}", sound.replace('-', " "))
            }
            (Occasion::Named(act), _) => match act.as_str() {
                acts::PRAISE => format!("{person} gave praise"),
                acts::REPRIMAND => format!("{person} gave a reprimand"),
                super::CIRCUMSTANCES => "the story has it so".into(),
                act => format!("{person} spoke up to {}", act.replace('-', " ")),
            },
        }
    }

    fn blame_words(&self, feeling: &Feeling, concern: &Concern) -> Option<String> {
        let (me, person) = (self.pronoun(), self.name_of(feeling.person));
        let ground = match feeling.occasion {
            _ if feeling.emotion == Emotion::Guilt => {
                return Some(format!("{me} had a hand in it, and takes the blame"));
            }
            _ if feeling.emotion != Emotion::Anger => return None,
            _ if concern.tried.contains(&Strategy::ShiftBlame) => "so as not to bear the guilt alone",
            _ if concern.let_down_by == Some(feeling.person) => "who had promised that all would be well",
            Occasion::Task(_) => "whose order it was",
            Occasion::Fact(it) if self.scenario.facts[it.fact].caused_by.contains(&feeling.person) => {
                "who had a hand in it"
            }
            _ => "who did not give the order that was needed in time",
        };
        Some(format!("{me} blames {person}, {ground}"))
    }

    /// What the mind wants, and what it takes that to need.
    pub(super) fn tell_stake(&self, concern: &Concern) -> Vec<String> {
        let is_failing = |need: &&Concern| {
            let is_threatened = self.affect.threats.iter().any(|threat| threat.to == need.wanted);
            need.serves == Some(concern.wanted) && (need.fate != Fate::Held || is_threatened)
        };
        let need = concern.serves.map(|_| concern).or(self.affect.concerns.iter().find(is_failing));
        let reliance = need.map(|need| {
            let belief = format!(
                "{} believes that this can only happen if {}",
                self.pronoun(),
                stated(&self.scenario, need.wanted)
            );
            match self.beliefs.fact(need.wanted.fact).filter(|it| it.value != need.wanted.value) {
                Some(it) => {
                    format!("{belief}, and now {}", stated(&self.scenario, Literal { value: it.value, ..need.wanted }))
                }
                None => belief,
            }
        });
        let mut clauses = self.tell_goal(concern.serves.unwrap_or(concern.wanted));
        let is_hopeless = concern.fate == Fate::Lost && concern.serves.is_none();
        let outlook = is_hopeless.then(|| format!("{} can see no way to that now", self.pronoun()));
        clauses.splice(1..1, outlook.or(reliance));
        clauses
    }

    fn knowledge_words(&self, feeling: &Feeling) -> Option<String> {
        match feeling.occasion {
            Occasion::Task(task) => self.tell_news_of(task),
            Occasion::Talk(task) => {
                let threat = self.affect.threats.iter().find(|threat| threat.task == task)?;
                Some(format!("{} heard the talk at {}", self.pronoun(), clock(threat.since)))
            }
            Occasion::Fact(literal) => Some(format!("{} {}", self.pronoun(), self.source_words(literal.fact)?)),
            Occasion::Awaited(_) | Occasion::Named(_) => None,
        }
    }
}
