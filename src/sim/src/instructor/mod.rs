//! What the instructor does to the exercise. Whatever takes effect gives an `intervention` event, before its effects.
//! An instruction that names something unknown, has a number out of range, or would change nothing gives none.

mod claims;
mod cues;
mod place;
mod speak;

use mind::{Mind, quoted, sentence, stated};
use protocol::{EventKind, Id, Instruction, Phase};
use scenario::{EntityId, Key, Keyword, Trait};

pub use self::speak::Improvised;
use crate::Exercise;

impl Exercise {
    pub(crate) fn instruct(&mut self, instruction: &Instruction) {
        let has_begun = self.phase != Phase::Ready;
        match instruction {
            _ if self.ending().is_some() => None,
            Instruction::Schedule { cue, after } => self.schedule(cue, *after),
            Instruction::Disable { cue, disabled } => self.disable(cue, *disabled),
            Instruction::Set { fact, value } => self.set(fact, value),
            Instruction::Temper { who, quality, value } => self.temper(who, quality, *value),
            Instruction::TakeOver { who, taken } => self.take_over(who, *taken),
            Instruction::Cast { who, present } => self.recast(who, *present),
            _ if !has_begun => None,
            Instruction::Place { kind, what, x, z } => self.place(*kind, what.as_ref(), *x, *z),
            Instruction::Speak { who, to, text, readings, take } => self.speak(who, to.as_ref(), text, readings, *take),
            Instruction::Choose { who, line } => self.choose(who, *line),
        };
    }

    pub(crate) fn intervene(&mut self, instruction: &str, subject: Option<&Id>, text: &str) {
        self.emit(EventKind::Intervention {
            instruction: instruction.into(),
            subject: subject.cloned(),
            text: sentence(text),
        });
    }

    /// Anyone in the exercise who has a mind, and whom no person plays.
    fn character(&mut self, id: &Id) -> Option<(EntityId, &mut Mind)> {
        let who = self.scenario.entities.find(id).filter(|&who| !self.is_played(who) && !self.is_removed(who))?;
        Some((who, self.minds[who.index()].as_deref_mut()?))
    }

    fn set(&mut self, fact: &Id, value: &Id) -> Option<()> {
        let literal = self.scenario.literal_from_id(&format!("{fact}={value}")).filter(|&it| !self.facts.holds(it))?;
        self.intervene("set", Some(fact), &format!("changed the world, so that {}", stated(&self.scenario, literal)));
        self.force_fact(literal);
        Some(())
    }

    fn temper(&mut self, id: &Id, quality: &Id, value: f32) -> Option<()> {
        let which = Trait::parse(quality).ok().filter(|_| (-1.0..=1.0).contains(&value))?;
        let (who, mind) = self.character(id)?;
        let was = Some(mind.temper(which, value)).filter(|was| *was != value)?;
        let way = if value > was { "raised" } else { "lowered" };
        self.intervene(
            "temper",
            Some(id),
            &format!("{way} {}'s {quality} from {was:.2} to {value:.2}", self.name(who)),
        );
        Some(())
    }

    fn take_over(&mut self, id: &Id, taken: bool) -> Option<()> {
        let now = self.now;
        let (who, mind) = self.character(id).filter(|(_, mind)| mind.is_taken_over() != taken)?;
        if taken {
            mind.take_over(now);
            self.intervene("take-over", Some(id), &format!("took over {}", self.name(who)));
        } else {
            mind.hand_back(now);
            self.intervene("hand-back", Some(id), &format!("handed {} back", self.name(who)));
        }
        Some(())
    }

    fn choose(&mut self, id: &Id, line: u32) -> Option<()> {
        let now = self.now;
        let (who, mind) = self.character(id)?;
        let text = mind.pick(now, line)?;
        self.end_drive();
        self.intervene("choose", Some(id), &format!("chose a line for {}: {}", self.name(who), quoted(&text)));
        Some(())
    }
}
