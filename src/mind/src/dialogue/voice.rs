//! The mind's own lines, from deciding on them to learning how much of them was spoken.

use language::acts;
use protocol::{Act, Readings};
use scenario::{EntityId, TaskId, Urgency};

use crate::crew::root;
use crate::exchange::Subject;
use crate::reason::Reason;
use crate::{Intent, Line, LineId, Mind, Utterance};

const MOST_TRIES: u32 = 3;
const REMEMBERED_LINES: usize = 16;

#[derive(Clone, Default)]
pub struct Voice {
    /// Why the mind said what it last said. Each "why?" takes the first.
    pub reasons: Vec<Reason>,
    /// Wording that has been used lately, to be avoided.
    pub recent: Vec<String>,
    pub spoke_at: protocol::Time,
    /// What the trainee is called, in place of the scenario's own name and form of address.
    pub trainee_name: Option<String>,
    pub trainee_address: Option<String>,
    pub sobs_next: protocol::Time,
    pub gasped_at: protocol::Time,
    /// Whether what is felt now has had its sigh.
    pub has_sighed: bool,
    next_id: LineId,
    pending: Vec<Pending>,
    last: Option<Line>,
}

#[derive(Clone)]
struct Pending {
    line: Line,
    reasons: Vec<Reason>,
    /// The task that it hands to a crew.
    order_given: Option<TaskId>,
    tries_left: u32,
    /// Whether it is given up once the trainee has talked over it.
    yields: bool,
}

impl Voice {
    pub fn is_busy(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn newest_pending(&self) -> Option<LineId> {
        self.pending.last().map(|pending| pending.line.id)
    }

    pub fn pending_lines(&self) -> impl Iterator<Item = &Line> {
        self.pending.iter().map(|pending| &pending.line)
    }

    pub fn last_line(&self) -> Option<&Line> {
        self.last.as_ref()
    }
}

impl Mind {
    pub fn introduce_trainee(&mut self, name: Option<&str>, address: Option<&str>) {
        // Brackets would be taken for the notation of sounds.
        let plain = |text: &str| Some(text.replace(['[', ']'], "").trim().to_owned()).filter(|text| !text.is_empty());
        (self.voice.trainee_name, self.voice.trainee_address) = (name.and_then(plain), address.and_then(plain));
    }

    pub(super) fn say(
        &mut self,
        mut line: Line,
        reasons: Vec<Reason>,
        order_given: Option<TaskId>,
        is_worth_repeating: bool,
    ) -> LineId {
        let voice = &mut self.voice;
        voice.next_id += 1;
        line.id = voice.next_id;
        let mut acts = line.parts.iter().filter_map(|(_, act)| act.as_ref());
        let commands = acts.any(|act| [acts::ORDER, acts::FORBID].contains(&act.act.as_str()));
        line.prosody.command = f32::from(commands || order_given.is_some());
        voice.recent.push(line.parts.iter().map(|(words, _)| words.as_str()).collect::<Vec<_>>().join(" "));
        voice.recent.drain(..voice.recent.len().saturating_sub(REMEMBERED_LINES));
        let is_repeated = order_given.is_none() && line.urgency != Urgency::Aside;
        voice.pending.push(Pending {
            line: line.clone(),
            reasons,
            order_given,
            tries_left: if is_repeated { MOST_TRIES - 1 } else { 0 },
            yields: !is_worth_repeating,
        });
        self.intents.push(Intent::Say(line));
        voice.next_id
    }

    pub(super) fn repeat(&mut self, partner: EntityId) {
        let Some(mut line) = self.voice.last.clone() else { return };
        if !line.to.contains(&partner) {
            // An order to someone else is only quoted, and is not given twice.
            line.parts.iter_mut().for_each(|(_, act)| *act = None);
            (line.to, line.expects_answer) = (vec![partner], false);
        }
        line.urgency = Urgency::Reply;
        self.exchanges.iter_mut().filter(|open| open.partner == partner).for_each(|open| open.since = self.now);
        self.say(line, self.voice.reasons.clone(), None, false);
    }

    pub(crate) fn withdraw(&mut self, line: Option<LineId>) {
        if let Some(line) = line {
            self.voice
                .pending
                .iter_mut()
                .filter(|pending| pending.line.id == line)
                .for_each(|pending| pending.tries_left = 0);
            self.intents.push(Intent::Withdraw(line));
        }
    }

    pub(super) fn give_up_interrupted_replies(&mut self) {
        let is_resumed = |pending: &&Pending| {
            pending.yields
                && (0..MOST_TRIES - 1).contains(&pending.tries_left)
                && pending.line.urgency == Urgency::Normal
                && pending.order_given.is_none()
        };
        let lines: Vec<LineId> = self.voice.pending.iter().filter(is_resumed).map(|pending| pending.line.id).collect();
        lines.into_iter().for_each(|line| self.withdraw(Some(line)));
    }

    /// Takes back orders about a task that have not been spoken yet.
    pub(crate) fn withdraw_orders(&mut self, task: TaskId) {
        let is_about = |pending: &&Pending| pending.order_given.is_some_and(|part| root(&self.scenario, part) == task);
        self.intents
            .extend(self.voice.pending.iter().filter(is_about).map(|pending| Intent::Withdraw(pending.line.id)));
    }

    pub(crate) fn finish_line(&mut self, id: LineId, words_said: usize) {
        let Some(index) = self.voice.pending.iter().position(|pending| pending.line.id == id) else { return };
        let mut pending = self.voice.pending.remove(index);
        let line = &pending.line;
        let part_ends = line.parts.iter().scan(0, |end, (words, _)| {
            *end += words.split_whitespace().count();
            Some(*end)
        });
        let parts_said = part_ends.take_while(|end| *end <= words_said).count();
        if parts_said == 0 {
            pending.order_given.into_iter().for_each(|part| self.forget_telling(part));
            if pending.tries_left > 0 {
                pending.tries_left -= 1;
                pending.line.urgency = Urgency::Normal;
                drop_spoken_sentences(&mut pending.line.parts[0].0, words_said);
                self.intents.push(Intent::Say(pending.line.clone()));
                self.voice.pending.push(pending);
            } else {
                self.exchanges.retain(|open| open.line != Some(id));
            }
            return;
        }
        pending.order_given.into_iter().for_each(|part| self.note_telling(part));
        self.leave_room();
        self.voice.spoke_at = self.now;
        let spoken = &line.parts[..parts_said];
        let said: Vec<Act> = spoken.iter().filter_map(|(_, act)| act.clone()).collect();
        for open in self.exchanges.iter_mut().filter(|open| open.line == Some(id)) {
            let lost_proposal = line.parts[spoken.len()..]
                .iter()
                .any(|(_, act)| act.as_ref().is_some_and(|act| act.act == acts::PROPOSE));
            open.proposal.take_if(|_| lost_proposal);
            (open.line, open.answerable, open.since, open.replying) = (None, true, self.now, false);
        }
        // An open question is not chased while the partner is asking about it.
        self.exchanges.iter_mut().filter(|open| line.to.contains(&open.partner)).for_each(|open| open.since = self.now);
        let to_trainee = line.to.contains(&self.scenario.lead);
        for act in said.iter().filter(|_| to_trainee) {
            Subject::from_act(act, &self.scenario)
                .facts
                .iter()
                .for_each(|told| self.initiative.count_as_told(told.fact));
        }
        let text = spoken.iter().map(|(words, _)| words.as_str()).collect::<Vec<_>>().join(" ");
        // A person's own words were remembered as they were addressed.
        if line.said.is_none() {
            let (from, to, readings) = (self.me, line.to.clone(), Readings::default());
            let expects_answer = line.expects_answer;
            self.remember(&Utterance { from, to, text, readings, expects_answer, by_person: false }, &said);
        }
        let to_trainee = to_trainee || line.to.iter().any(|&hearer| self.discourse.is_person(hearer));
        if to_trainee || pending.order_given.is_none() {
            self.voice.reasons = pending.reasons;
        }
        // Between two agents, "say again" after "say again?" would go on for ever.
        if to_trainee || said.iter().all(|act| act.act != acts::REPEAT) {
            self.voice.last = Some(pending.line);
        }
    }
}

/// A speaker who was cut off takes up again at the start of the broken sentence.
fn drop_spoken_sentences(part: &mut String, words_said: usize) {
    let words: Vec<&str> = part.split_whitespace().collect();
    let is_stop = |word: &&str| word.ends_with(['.', '?', '!', ']']);
    let last_stop = words.iter().take(words_said).rposition(is_stop);
    *part = words[last_stop.map_or(0, |stop| stop + 1)..].join(" ");
}
