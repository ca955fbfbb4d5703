use std::collections::VecDeque;
use std::sync::Arc;

use protocol::{ClauseId, VoiceState};

use crate::audio::Clip;
use crate::radio::over_radio;

/// Some clauses are synthesised and never spoken. Beyond this many, the oldest that is not playing is dropped.
const MAX_CLAUSES: usize = 256;

/// Speech that is playing or waiting to, oldest first.
#[derive(Default)]
pub(crate) struct Clauses(VecDeque<Clause>);

struct Clause {
    id: ClauseId,
    direct: Arc<Clip>,
    radio: Option<Arc<Clip>>,
    begun: bool,
}

impl Clauses {
    pub fn contains(&self, id: ClauseId) -> bool {
        self.0.iter().any(|clause| clause.id == id)
    }

    pub fn add(&mut self, id: ClauseId, clip: Clip) {
        self.0.retain(|clause| clause.id != id);
        if self.0.len() >= MAX_CLAUSES {
            self.0.remove(self.0.iter().position(|clause| !clause.begun).unwrap_or(0));
        }
        self.0.push_back(Clause { id, direct: Arc::new(clip), radio: None, begun: false });
    }

    pub fn play(&mut self, voice: &VoiceState, sample_rate: u32) -> Option<Arc<Clip>> {
        let Clause { id, direct, radio, begun } = self.0.iter_mut().find(|clause| clause.id == voice.clause)?;
        *begun = true;
        if voice.radio {
            Some(radio.get_or_insert_with(|| Arc::new(over_radio(direct, sample_rate, id.0.into()))).clone())
        } else {
            Some(direct.clone())
        }
    }

    pub fn converted(mut self, from_rate: u32, to_rate: u32) -> Self {
        for clause in self.0.iter_mut().filter(|_| from_rate != to_rate) {
            clause.direct = Arc::new(Clip::new(&clause.direct.samples, from_rate, to_rate, false));
            clause.radio = None;
        }
        self
    }

    pub fn drop_spent(&mut self, listed: &[VoiceState]) {
        self.0.retain(|clause| !clause.begun || listed.iter().any(|voice| voice.clause == clause.id));
    }
}
