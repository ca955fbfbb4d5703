//! Why a line is said: what set it off, how that was taken and judged, and what lies behind the judgement.

use language::acts;
use protocol::Time;
use scenario::{Condition, Feature, Literal, Move, Prompt, Trigger};

use super::play::Choice;
use crate::account::{account, first_words};
use crate::exchange::Exchange;
use crate::reason::Reason;
use crate::{Mind, circumstances, listed, quoted, sentence, stated};

/// A feeling that shows this much colours the line.
const SHOWS_IN_THE_VOICE: f32 = 0.4;

/// What the mover makes of an order, by the first of these features that it has.
const VERDICTS: [(Feature, &str); 14] = [
    (Feature::Delegated, "takes it from whoever runs that task"),
    (Feature::Doubtful, "is not sure of the words"),
    (Feature::Refused, "will not do such a thing, whoever orders it"),
    (Feature::NoAuthority, "does not take that order from that person"),
    (Feature::NotMine, "is not the one who sees to that"),
    (Feature::AlreadyDone, "believes that it has been done already"),
    (Feature::Underway, "believes that it is in hand already"),
    (Feature::Impossible, "believes that it cannot be done"),
    (Feature::MissingCrew, "has not been told who is to do it"),
    (Feature::MissingPlace, "has not been told where"),
    (Feature::Harmful, "judges that it would cost more than it gains"),
    (Feature::Premature, "judges that it comes too soon"),
    (Feature::Waiting, "knows that it cannot start yet"),
    (Feature::Fine, "sees nothing against it"),
];

impl Mind {
    /// `stating` is the beliefs that the line puts into words.
    pub(super) fn grounds_for_line(&self, choice: &Choice, exchange: &Exchange, stating: &[Literal]) -> Vec<String> {
        let Choice { chosen, assessment, .. } = choice;
        let (me, has) = (self.pronoun(), |feature| assessment.features.contains(&feature));
        let mut clauses = self.tell_occasion(choice, exchange);
        let subject = &exchange.subject;
        let is_weighed = exchange.replying
            && exchange.trigger.is_none()
            && subject.task.is_some()
            && subject.question.is_none()
            && subject.facts.is_empty();
        let verdict = VERDICTS.iter().find(|(feature, _)| is_weighed && has(*feature));
        clauses.extend(verdict.map(|(_, verdict)| format!("{me} {verdict}")));
        if has(Feature::Discussed) && (has(Feature::Harmful) || has(Feature::Premature)) {
            clauses.push(format!("{me} has objected once, and now obeys"));
        }
        if exchange.subject.question.is_some()
            && exchange.replying
            && assessment.features.iter().all(is_beside_the_answer)
        {
            clauses.push(format!("{me} has nothing to say to that"));
        }
        clauses.extend(self.tell_standing(chosen, exchange));
        clauses.extend(has(Feature::Disputed).then(|| format!("{me} knows otherwise at first hand")));
        clauses
            .extend(assessment.awaited.map(|task| format!("the plan waits on the order to {}", self.task_words(task))));
        let proposal = assessment.proposal.as_ref().filter(|_| chosen.acts.iter().any(|it| it.act == acts::PROPOSE));
        if !hands_out(exchange.trigger) && proposal.is_none_or(|proposal| proposal.reasons != assessment.reasons) {
            clauses.extend(self.tell_reasons(&assessment.reasons));
        }
        if let Some(proposal) = proposal {
            let task = &self.scenario.tasks[proposal.order.task];
            let name = task.ways[proposal.order.way].name.as_ref().unwrap_or(&task.name);
            clauses.push(format!("the best next step that {me} can see is to {name}"));
            clauses.extend(self.tell_reasons(&proposal.reasons));
        }
        clauses.extend(self.tell_reasons(&[Reason::Moved(choice.game, choice.index)]));
        clauses.extend(stating.iter().flat_map(|stated| self.tell_belief(stated.fact)));
        clauses.extend(self.tell_fit(&chosen.when).filter(|_| stating.is_empty()));
        let shown =
            self.shown(exchange.partner).filter(|it| it.intensity >= SHOWS_IN_THE_VOICE && !it.emotion.is_pleasant());
        clauses.extend(shown.and_then(|shown| self.tell_feeling(&shown).into_iter().next()));
        account(clauses)
    }

    /// What the mover thinks of those concerned, where the move turns on that.
    fn tell_standing(&self, chosen: &Move, exchange: &Exchange) -> Vec<String> {
        let (me, partner) = (self.pronoun(), self.name_of(exchange.partner));
        let other = exchange.subject.other.map(|other| self.name_of(other)).unwrap_or_default();
        let tell = |feature: Feature| match feature {
            Feature::Liked => Some(format!("{me} thinks well of {partner}")),
            Feature::Disliked => Some(format!("{me} dislikes {partner}")),
            Feature::Hurt => Some(format!("{partner} has been attacked, and nobody has stepped in")),
            Feature::AboutFriend => Some(format!("{me} thinks well of {other}")),
            Feature::AboutFoe => Some(format!("{me} thinks badly of {other}")),
            Feature::Tempted => Some(format!("{me} wants {other} enough, coming from {partner}")),
            Feature::Insulted => Some(format!("{me} takes the offer of {other} for an insult")),
            _ => None,
        };
        chosen.features.iter().filter(|(_, wanted)| *wanted).filter_map(|(feature, _)| tell(*feature)).collect()
    }

    fn tell_fit(&self, when: &Condition) -> Option<String> {
        let mut beliefs = circumstances(&self.scenario, when, self);
        // A fact that has to be named by its label is the scenario's own bookkeeping.
        beliefs.retain(|clause| !clause.starts_with('“'));
        (!beliefs.is_empty()).then(|| format!("as far as {} knows, {}", self.pronoun(), listed(beliefs)))
    }

    fn tell_occasion(&self, choice: &Choice, exchange: &Exchange) -> Vec<String> {
        let (me, partner) = (self.name_of(self.me), self.name_of(exchange.partner));
        match choice.chosen.prompt {
            Prompt::Upon(trigger) => self.tell_trigger(trigger, exchange),
            Prompt::After(wait) if wait >= Time::from_secs(1) => {
                let waited = format!("{me} has waited {:.0} seconds for an answer", wait.seconds());
                [waited].into_iter().chain(self.tell_opening(choice)).collect()
            }
            _ if exchange.replying => {
                let words = self.last_heard.get(&exchange.partner).filter(|_| !exchange.subject.relayed);
                let said = words.map(|words| format!(", who was heard to say: {}", quoted(&sentence(words))));
                let verb = if exchange.overheard { "has overheard" } else { "is answering" };
                let answering = format!("{me} {verb} {partner}{}", said.unwrap_or_default());
                [answering].into_iter().chain(self.tell_uptake(exchange)).collect()
            }
            _ if exchange.state == Move::START => [format!("{me} is opening an exchange with {partner}")]
                .into_iter()
                .chain(self.tell_opening(choice))
                .collect(),
            _ => vec![format!("{me} is carrying on an exchange with {partner}")],
        }
    }

    fn tell_opening(&self, choice: &Choice) -> Option<String> {
        let cue = &self.scenario.cues[*self.opened_by.get(&choice.game)?];
        let spur =
            if cue.is_process { "a turn in the story".into() } else { format!("the cue {}", quoted(&cue.label)) };
        Some(format!("{spur} set it off"))
    }

    /// What the mind takes the talk to be about.
    fn tell_uptake(&self, exchange: &Exchange) -> Option<String> {
        let (subject, scenario, me) = (&exchange.subject, &self.scenario, self.pronoun());
        let task = subject.task.map(|task| {
            let task = &scenario.tasks[task];
            subject.way.and_then(|way| task.ways[way].name.as_ref()).unwrap_or(&task.name)
        });
        Some(match (subject.act.as_str(), task) {
            (acts::UNKNOWN, _) => format!("{me} can make nothing of those words"),
            (acts::ASK, _) => {
                let question = first_words(&scenario.questions[subject.question?].wording)?;
                format!("{me} takes the question to be: {}", quoted(&format!("{question}?")))
            }
            (acts::ORDER, Some(task)) if subject.facts.is_empty() => {
                format!("{me} understands it as an order to {task}")
            }
            (acts::PROPOSE, Some(task)) => format!("{me} understands it as an idea, and not yet an order, to {task}"),
            (acts::CANCEL | acts::FORBID, Some(task)) => format!("{me} understands it as an order not to {task}"),
            _ if subject.facts.is_empty() => return None,
            _ => format!(
                "{me} understands it as a report that {}",
                listed(subject.facts.iter().map(|&it| stated(scenario, it)))
            ),
        })
    }

    fn tell_trigger(&self, trigger: Trigger, exchange: &Exchange) -> Vec<String> {
        let (subject, me, partner) = (&exchange.subject, self.name_of(self.me), self.name_of(exchange.partner));
        let task = subject.task.map_or("do it", |task| self.task_words(task));
        let crew = listed(subject.crew.iter().map(|&who| self.name_of(who)));
        let occasion = match trigger {
            Trigger::Cope => return self.tell_latest_coping(),
            Trigger::Ready => format!("{me} needs nobody's order to {task}, and can start now"),
            Trigger::Muster => format!("{me} is about to give {crew} their orders to {task}"),
            Trigger::Delegate => format!("{me} is handing the work to {crew}"),
            Trigger::Dismiss => format!("{me} has given out every part of the order to {task}"),
            Trigger::CallOff => format!("the order to {task} has been called off, and {crew} must be told"),
            Trigger::Done => format!("the order to {task} has been carried out, and {me} reports back"),
            Trigger::Blocked => format!("{me} cannot go on with the order to {task}"),
            Trigger::News => format!("{me} has news of a kind that is reported unasked"),
            Trigger::Stuck => format!("{partner} has moved nothing forward for a while, so {me} prompts"),
            Trigger::Threat => format!("{me} has learnt of the order to {task}, and thinks that it will do harm"),
            Trigger::Observed => format!("{me} saw {partner} try to {task}"),
            Trigger::Unheard => format!("{me} could not make out what {partner} said"),
            Trigger::Absent => format!("{partner} spoke to someone who is out of reach"),
            Trigger::Lull => format!("nobody is speaking, and {me} has something to say to {partner}"),
            Trigger::Put => format!("{me} has looked at where {partner} wants something put"),
            Trigger::Placed => format!("{me} has put something where {partner} asked, and reports back"),
            Trigger::Menu => format!("the person who plays {me} picked this line"),
            Trigger::Slip => format!("{me} saw {crew} start badly"),
        };
        [occasion]
            .into_iter()
            .chain(subject.task.filter(|_| hands_out(Some(trigger))).into_iter().flat_map(|task| self.tell_task(task)))
            .collect()
    }
}

fn hands_out(trigger: Option<Trigger>) -> bool {
    matches!(trigger, Some(Trigger::Muster | Trigger::Delegate | Trigger::Dismiss))
}

/// Whether the feature says nothing of what the answer to a question is.
fn is_beside_the_answer(feature: &Feature) -> bool {
    !matches!(
        feature,
        Feature::Known
            | Feature::NotMine
            | Feature::Waiting
            | Feature::Impossible
            | Feature::Pointless
            | Feature::AlreadyDone
            | Feature::Disputed
    )
}
