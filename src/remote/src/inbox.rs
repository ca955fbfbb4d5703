use std::collections::VecDeque;
use std::time::Instant;

use protocol::{Command, Control, Phase, Source};
use tokio::sync::watch;

use crate::check::{Refusal, Situation, check};
use crate::rate::Rate;
use crate::{Answer, Mode};

/// With this many waiting, further commands are refused, all but the urgent ones.
const CAPACITY: usize = 256;
const MOST_EACH_SECOND: u32 = 500;
const KEYS_REMEMBERED: usize = 1024;
const LONGEST_KEY: usize = 128;

/// Holds a command's answer, once there is one.
pub type Receipt = watch::Receiver<Option<Answer>>;

struct Waiting {
    source: Source,
    command: Command,
    asker: watch::Sender<Option<Answer>>,
}

/// Commands on their way to the app.
pub struct Inbox {
    waiting: VecDeque<Waiting>,
    /// Of the command that was taken last.
    asker: Option<watch::Sender<Option<Answer>>>,
    /// What commands lead to which the app has taken since it last published its state.
    taken: Option<(Mode, Phase)>,
    keyed: VecDeque<(String, Command, Receipt)>,
    rate: Rate,
}

impl Default for Inbox {
    fn default() -> Self {
        let (waiting, keyed) = Default::default();
        Self { waiting, asker: None, taken: None, keyed, rate: Rate::new(MOST_EACH_SECOND) }
    }
}

impl Inbox {
    pub fn submit(
        &mut self,
        source: Source,
        command: Command,
        key: Option<String>,
        now: Situation,
    ) -> Result<Receipt, Refusal> {
        let Some(key) = key else { return self.queue(source, command, now) };
        if key.len() > LONGEST_KEY {
            return Err(Refusal::Invalid(format!("a key may have up to {LONGEST_KEY} bytes")));
        }
        match self.keyed.iter().find(|(known, ..)| *known == key) {
            Some((_, earlier, receipt)) if *earlier == command => return Ok(receipt.clone()),
            Some(_) => return Err(Refusal::Invalid("another command was sent with this key".into())),
            None => {}
        }
        let receipt = self.queue(source, command.clone(), now)?;
        if self.keyed.len() == KEYS_REMEMBERED {
            self.keyed.pop_front();
        }
        self.keyed.push_back((key, command, receipt.clone()));
        Ok(receipt)
    }

    fn queue(&mut self, source: Source, command: Command, now: Situation) -> Result<Receipt, Refusal> {
        // A cue sent straight after `start` is judged by the phase that it will meet.
        let coming = self.waiting.iter().map(|waiting| &waiting.command);
        let (mode, phase) = coming.fold(self.taken.unwrap_or((now.mode, now.phase)), outcome_of);
        check(&command, Situation { mode, phase, ..now })?;

        let (asker, receipt) = watch::channel((!is_answered(&command)).then(Answer::accepted));
        let is_pose = |command: &Command| matches!(command, Command::Control(Control::Track { .. }));
        if is_pose(&command) {
            // A tracker may send hundreds a second, and only the newest is of use.
            self.waiting.retain(|waiting| !is_pose(&waiting.command));
        } else if is_urgent(&command) {
            // One of each at the end of a full queue is enough, which bounds it.
            let mut urgent_tail = self.waiting.iter().rev().take_while(|waiting| is_urgent(&waiting.command));
            if self.waiting.len() >= CAPACITY && urgent_tail.any(|waiting| waiting.command == command) {
                return Ok(receipt);
            }
        } else if self.waiting.len() >= CAPACITY || !self.rate.allows(Instant::now()) {
            return Err(Refusal::Busy);
        }
        self.waiting.push_back(Waiting { source, command, asker });
        Ok(receipt)
    }

    pub fn take(&mut self, published: (Mode, Phase)) -> Option<(Source, Command)> {
        let Waiting { source, command, asker } = self.waiting.pop_front()?;
        self.asker = Some(asker);
        self.taken = Some(outcome_of(self.taken.unwrap_or(published), &command));
        Some((source, command))
    }

    pub fn answer(&mut self, answer: Answer) {
        if let Some(asker) = self.asker.take() {
            asker.send_replace(Some(answer));
        }
    }

    pub fn note_published(&mut self) {
        self.taken = None;
    }
}

/// Whether only the app can judge it.
fn is_answered(command: &Command) -> bool {
    use Command::{Bml, Prepare, Reset, Retry, Review, Skip};
    matches!(command, Bml { .. } | Prepare { .. } | Reset | Skip | Review { .. } | Retry { .. })
}

fn is_urgent(command: &Command) -> bool {
    let key_is_let_go =
        matches!(command, Command::Talk { down: false } | Command::Control(Control::Radio { down: false }));
    key_is_let_go || matches!(command, Command::Panic | Command::Stop | Command::Quit)
}

fn outcome_of((mode, phase): (Mode, Phase), command: &Command) -> (Mode, Phase) {
    match (phase, command) {
        (_, Command::Start) => (mode, Phase::Running),
        (Phase::Running, Command::Pause | Command::Panic) => (mode, Phase::Paused),
        (_, Command::Stop | Command::Quit) => (mode, Phase::Ended),
        (_, Command::Prepare { .. } | Command::Reset | Command::Skip) => (Mode::Live, Phase::Ready),
        (_, Command::Retry { .. }) => (Mode::Live, Phase::Paused),
        (_, Command::Review { .. }) => (Mode::Review, Phase::Paused),
        _ => (mode, phase),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::State;
    use crate::hub::Hub;

    fn say(hub: &Hub) -> Result<(), Refusal> {
        hub.submit(Source::Osc, Command::Say { text: "hello".into(), effort: protocol::Effort::Normal }, None).map(drop)
    }

    #[test]
    fn a_full_queue_still_takes_the_emergency_stop_once() {
        let hub = Hub::new(State { phase: Phase::Running, ..State::default() });
        (0..CAPACITY).for_each(|_| say(&hub).unwrap());
        assert_eq!(say(&hub), Err(Refusal::Busy));
        for _ in 0..10 {
            hub.submit(Source::Console, Command::Panic, None).unwrap();
        }
        let last: Vec<_> = std::iter::from_fn(|| hub.poll()).skip(CAPACITY).collect();
        assert_eq!(last, [(Source::Console, Command::Panic)]);
    }

    #[test]
    fn a_start_counts_until_the_app_has_published_what_came_of_it() {
        let hub = Hub::new(State::default());
        assert!(say(&hub).is_err());
        hub.submit(Source::Osc, Command::Start, None).unwrap();
        assert_eq!(say(&hub), Ok(()));
        while hub.poll().is_some() {}
        assert_eq!(say(&hub), Ok(()));
        hub.publish_state(&State::default());
        assert!(say(&hub).is_err());
    }

    #[test]
    fn a_flood_of_head_poses_takes_one_place() {
        let hub = Hub::new(State { phase: Phase::Running, ..State::default() });
        for _ in 0..10 * CAPACITY {
            hub.submit(Source::Osc, Command::Control(Control::Track { head: None }), None).unwrap();
        }
        assert_eq!(say(&hub), Ok(()));
        assert_eq!(std::iter::from_fn(|| hub.poll()).count(), 2);
    }
}
