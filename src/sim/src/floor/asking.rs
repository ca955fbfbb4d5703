//! When the sound of a line is asked for. Synthesis takes time, so what is needed soonest is asked for first.

use protocol::{ClauseId, ClauseKind, ClauseRequest, Effort, Id, Prosody};
use scenario::{EntityId, Urgency};

use super::clause::Clause;
use super::playing::Speech;
use crate::Exercise;

impl Exercise {
    /// Asks for one line, unless a line that comes before it is still being made. `order` has the first to speak first.
    pub(super) fn ask_for_next_line(&mut self, order: &[usize]) {
        let (floor, trainee) = (&self.floor, self.scenario.trainee);
        // While the trainee speaks no line can start, and recognition is about to need the processor.
        let next = order.iter().find(|&&index| floor.waiting[index].needs_sound()).filter(|_| !floor.human.has_floor());
        let Some(&index) = next else { return };
        let next = &floor.waiting[index];
        let ahead = floor.waiting.iter().filter(|other| other.rank(trainee) >= next.rank(trainee));
        let playing = floor.playing.iter().filter(|_| next.line.urgency < Urgency::Urgent);
        if ahead.chain(playing).any(Speech::is_being_made) {
            return;
        }
        let Some(voice) = self.scenario.role(next.speaker).map(|role| role.voice.clone()) else { return };
        let (speaker, effort, prosody) = (next.speaker, next.reach.effort, next.line.prosody);
        let mut clauses = std::mem::take(&mut self.floor.waiting[index].clauses);
        clauses.iter_mut().for_each(|clause| self.ask_for(clause, speaker, &voice, effort, prosody));
        let speech = &mut self.floor.waiting[index];
        (speech.clauses, speech.asked_with) = (clauses, Some(effort));
    }

    pub(super) fn ask_for(&mut self, clause: &mut Clause, who: EntityId, voice: &Id, effort: Effort, prosody: Prosody) {
        let id = ClauseId(self.floor.clauses_asked);
        self.floor.clauses_asked += 1;
        (clause.id, clause.timing) = (Some(id), None);
        let (who, voice, text, kind) =
            (self.id(who), voice.clone(), clause.words.spoken.clone(), clause.words.kind.clone());
        self.output.requests.push(ClauseRequest { clause: id, who, voice, text, effort, prosody, kind });
    }
}

impl Speech {
    /// Effort changes how a line sounds, so it is asked for again if the noise has changed while it waited.
    fn needs_sound(&self) -> bool {
        let is_take = || self.clauses.iter().any(|clause| matches!(clause.words.kind, ClauseKind::Take(_)));
        self.reach.audible && self.asked_with.is_none_or(|effort| effort != self.reach.effort && !is_take())
    }

    fn is_being_made(&self) -> bool {
        self.clauses.iter().any(|clause| clause.id.is_some() && clause.timing.is_none())
    }
}
