//! What each blank of a template stands for.

use super::Speaker;
use crate::Order;
use crate::affect::Stake;
use crate::reason::Reason;
use language::Blanks;
use scenario::{Crew, Emotion, EntityId, FactId, Literal, Stock, Variable};

impl Speaker<'_> {
    fn about_task(&mut self, variable: Variable, order: &Order) -> Option<String> {
        let scenario = &self.mind.scenario;
        let task = &scenario.tasks[order.task];
        match variable {
            Variable::Task => Some(self.order_name(order)),
            Variable::Doing => Some(task.doing.clone()),
            Variable::Order => self.text(&task.order).or_else(|| Some(task.name.clone())),
            Variable::Done => self.text(&task.done).or_else(|| self.says(task.ways[order.way].achieves.first()?.fact)),
            Variable::Refusal => self.text(&task.refusal),
            Variable::Why => self.text(&task.why),
            Variable::Crew => {
                let crew = if order.crew.is_empty() { self.mind.crew_on(order.task) } else { order.crew.clone() };
                self.crew(&crew, Some(order.task)).filter(|_| crew != [self.mind.me])
            }
            Variable::Kind => match &task.crew {
                Crew::Picked { kind, .. } => Some(kind.replace('-', " ")),
                Crew::Fixed(_) => None,
            },
            Variable::Place => order.place.map(|place| self.name(place)),
            Variable::Authority => task.authority.first().map(|&who| self.name(who)),
            _ => None,
        }
    }
}

impl Blanks for Speaker<'_> {
    fn variable(&mut self, variable: Variable) -> Option<String> {
        let (mind, assessment, subject) = (self.mind, self.assessment, &self.exchange.subject);
        let partner = self.exchange.partner;
        let sign = |who: EntityId| mind.scenario.role(who)?.call_sign.clone().or_else(|| Some(self.called(who)));
        match variable {
            Variable::Sir => {
                let introduced = mind.voice.trainee_address.as_ref().filter(|_| partner == mind.scenario.trainee);
                let honorific = introduced.or(mind.scenario.role(partner)?.honorific.as_ref()).cloned();
                honorific.filter(|_| mind.is_under(partner)).or_else(|| Some(self.called(partner)))
            }
            Variable::You => Some(self.called(partner)),
            Variable::Partner => Some(self.name(partner)),
            Variable::MySign => sign(mind.me),
            Variable::YourSign => sign(partner),
            Variable::Responsible => assessment.redirect.map(|who| self.called(who)),
            Variable::Reason => {
                self.draft.gave_reason = true;
                self.first_reason(&assessment.reasons)
            }
            Variable::Need => match assessment.reasons.first()? {
                Reason::Needs(need) => self.literal(*need),
                _ => None,
            },
            Variable::Proposal => Some(
                self.order_name(assessment.proposal.as_ref().map(|it| &it.order).or(self.exchange.proposal.as_ref())?),
            ),
            Variable::Awaited => Some(mind.scenario.tasks[assessment.awaited?].doing.clone()),
            Variable::AwaitedCrew => {
                let task = assessment.awaited?;
                let crew = Some(mind.crew_on(task))
                    .filter(|crew| !crew.is_empty())
                    .unwrap_or_else(|| mind.scenario.candidates(task));
                self.crew(&crew, Some(task)).filter(|_| crew.len() == 1 && crew != [mind.me])
            }
            Variable::Answer => self.answer(assessment.answer.as_ref()?),
            Variable::Question => self.text(&mind.scenario.questions[subject.question?].wording),
            Variable::Facts => {
                self.draft.facts.extend(subject.facts.iter().filter(|&&fact| mind.beliefs.holds(fact)));
                Self::sentences(subject.facts.iter().filter_map(|&fact| self.literal(fact)).collect())
            }
            Variable::Belief => self.says(subject.facts.iter().find(|&&fact| !mind.beliefs.holds(fact))?.fact),
            Variable::Worry => match mind.affect.trouble()?.stake {
                Stake::Goal(goal) => self.reason(Reason::Wants(goal)),
                _ => None,
            },
            Variable::Culprit => mind.affect.strongest(Emotion::Anger).map(|anger| self.name(anger.person)),
            Variable::Noise => mind.startled_since(mind.voice.spoke_at).map(|sound| sound.replace('-', " ")),
            Variable::Place if assessment.order.is_none() => subject.place.map(|place| self.name(place)),
            Variable::Other => subject.other.map(|other| self.name(other)),
            Variable::Where => subject.spot.clone(),
            Variable::Points => Some(match mind.scores.of(partner) {
                1 => "1 point".into(),
                points => format!("{points} points"),
            }),
            Variable::First => self.blanks.first().cloned(),
            Variable::Second => self.blanks.get(1).cloned(),
            _ => self.about_task(variable, assessment.order.as_ref()?),
        }
    }

    fn says(&mut self, fact: FactId) -> Option<String> {
        let literal = Literal { fact, value: self.mind.beliefs.fact(fact)?.value };
        let words = self.literal(literal)?;
        self.draft.facts.push(literal);
        let needs_caveat = self.mind.is_stale(fact) && !std::mem::replace(&mut self.draft.gave_caveat, true);
        if needs_caveat { self.stock(Stock::Stale, &[words]) } else { Some(words) }
    }

    fn is_given(&mut self, noun: &str) -> bool {
        let noun = noun.to_lowercase();
        let is_given = self.mind.discourse.given.contains(&noun) || self.draft.mentioned.contains(&noun);
        self.draft.mentioned.push(noun);
        is_given
    }

    fn pick(&mut self, count: usize) -> usize {
        self.dice.below(count)
    }
}
