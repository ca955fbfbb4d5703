use anyhow::Result;
use audio_io::Reopening;
use speech::{MicrophoneMode, Recogniser, RecognitionModel};
use venue::Venue;

use super::Hearing;
use super::microphones::Microphones;
use crate::live::Notices;

/// Hearing for which no microphone opened at the start. Once one does, the models are loaded, and all on another thread.
pub struct AwaitedHearing(Reopening<(Result<Hearing>, Notices)>);

impl AwaitedHearing {
    pub(super) fn start(venue: Venue, mode: MicrophoneMode, recogniser: Recogniser, model: RecognitionModel) -> Self {
        let mut recogniser = Some(recogniser);
        Self(Reopening::until_found(move || {
            let mut notices = Notices::default();
            let microphones = Microphones::open(&venue.microphone, mode, &mut notices).ok()?;
            Some((Hearing::through(microphones, &venue, recogniser.take()?, &model, &mut notices), notices))
        }))
    }

    /// What it gives has yet to begin a run.
    pub fn poll(&self, notices: &mut Notices) -> Option<Result<Hearing>> {
        let (hearing, given) = self.0.poll()?;
        given.all().iter().for_each(|notice| notices.add(notice));
        Some(hearing)
    }
}
