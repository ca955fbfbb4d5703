//! The instructor's commands, as the exercise's inputs.

use protocol::{Command, Control, Id, InputKind, Instruction, MarkKind, Source};
use runner::Words;

use super::Rehearsal;
use crate::host::House;

impl Rehearsal {
    pub fn obey(&mut self, house: &mut House, source: Source, command: Command) {
        use Command as C;
        let runner = &mut self.runner;
        let instruct = InputKind::Instruction;
        let mark = |mark, text, rating| InputKind::Mark { mark, text, rating };
        let input = match command {
            C::Start => InputKind::Start,
            C::Panic => InputKind::Panic,
            C::Pause => InputKind::Pause,
            C::Stop => InputKind::Stop,
            C::Cue { cue } => InputKind::Cue { cue },
            C::Hold { cue } => InputKind::Hold { cue, held: true },
            C::Release { cue } => InputKind::Hold { cue, held: false },
            C::Schedule { cue, after } => instruct(Instruction::Schedule { cue, after: Some(after) }),
            C::Unschedule { cue } => instruct(Instruction::Schedule { cue, after: None }),
            C::Disable { cue } => instruct(Instruction::Disable { cue, disabled: true }),
            C::Enable { cue } => instruct(Instruction::Disable { cue, disabled: false }),
            C::Place { kind, what, x, z } => instruct(Instruction::Place { kind, what, x, z }),
            C::Set { fact, value } => instruct(Instruction::Set { fact, value }),
            C::Temper { who, quality, value } => instruct(Instruction::Temper { who, quality, value }),
            C::TakeOver { who } => instruct(Instruction::TakeOver { who, taken: true }),
            C::HandBack { who } => instruct(Instruction::TakeOver { who, taken: false }),
            C::Add { who } => instruct(Instruction::Cast { who, present: true }),
            C::Remove { who } => instruct(Instruction::Cast { who, present: false }),
            C::Unseat { who } => {
                self.looked_inside = None;
                return self.seating.unseat(
                    runner,
                    house,
                    &who,
                    source,
                    "the instructor has handed your role to an agent",
                );
            }
            C::Reseat => {
                let role = &self.header.trainee;
                if self.seating.has(role) {
                    self.seating.unseat(
                        runner,
                        house,
                        role,
                        source,
                        "the instructor has given your role back to the room",
                    );
                }
                InputKind::Join { name: None }
            }
            C::Choose { who, line } => instruct(Instruction::Choose { who, line }),
            C::Speak { who, text, to } => self.line(who, to, &text, None),
            C::Bookmark { text } => mark(MarkKind::Bookmark, text, None),
            C::Note { text } => mark(MarkKind::Note, text, None),
            C::Rate { rating, text } => mark(MarkKind::Rating, text, Some(rating)),
            C::Control(Control::Track { head }) => return self.tracker.take(source, head),
            C::Control(control) => InputKind::Control(control),
            C::Say { text, effort } => {
                return self.wizard.take(runner, source, Words { effort, ..Words::typed(&text) }, house.state.wizard);
            }
            C::Approve { utterance, text, acts } => return self.wizard.approve(runner, utterance, text, acts),
            C::Discard { utterance } => return self.wizard.discard(runner, utterance),
            C::Wizard { on: false } => return self.wizard.approve_all(runner),
            C::Bml { who, bml } => return house.remote.answer(self.puppetry.take(&who, &bml, runner)),
            // These are the house's, the host's, or a review's.
            C::Talk { .. }
            | C::Fader { .. }
            | C::Wizard { .. }
            | C::Prepare { .. }
            | C::Reset
            | C::Skip
            | C::Quit
            | C::Review { .. }
            | C::Retry { .. }
            | C::Seek { .. }
            | C::Speed { .. }
            | C::View(_) => return,
        };
        if matches!(input, InputKind::Instruction(_) | InputKind::Join { .. }) {
            self.looked_inside = None;
        }
        self.runner.submit(source, input);
    }

    pub(super) fn line(&self, who: Id, to: Option<Id>, text: &str, take: Option<u32>) -> InputKind {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        InputKind::Instruction(Instruction::Speak { who, to, readings: self.runner.read(&text, false), text, take })
    }
}
