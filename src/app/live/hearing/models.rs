use anyhow::{Result, anyhow};
use language::acts;
use runner::Runner;
use speech::{Pass, Recogniser, RecognitionModel, Transcript, Verdict};
use venue::Venue;

use crate::live::Notices;

/// Words that a sentence does not end with, though the words before them may be a whole order.
const LEAD_ON: [&str; 14] =
    ["a", "an", "and", "but", "er", "from", "if", "or", "the", "then", "to", "uh", "um", "with"];

pub struct Models {
    pub recogniser: Recogniser,
    pub first_pass: Pass,
    pub description: String,
}

impl Models {
    /// Blocks while they load.
    pub fn load(
        venue: &Venue,
        mut recogniser: Recogniser,
        model: &RecognitionModel,
        notices: &mut Notices,
    ) -> Result<Self> {
        venue.microphone.threads.into_iter().for_each(|threads| recogniser.set_threads(threads));
        recogniser.warm_up()?;
        let slower = |cause| notices.add(format!("Answers will be slower, without Whisper tiny: {cause}"));
        let has_quick = venue.microphone.tiny_first
            && *model != RecognitionModel::Tiny
            && recogniser.warm_up_for(Pass::Quick).map_err(slower).is_ok();
        let (first_pass, before) = if has_quick { (Pass::Quick, "tiny, then ") } else { (Pass::Full, "") };
        Ok(Self { recogniser, first_pass, description: format!("Whisper {before}{model}") })
    }
}

pub fn model_of(venue: &Venue) -> Result<RecognitionModel> {
    let Some(name) = &venue.microphone.recogniser else { return Ok(RecognitionModel::default()) };
    let beside = venue.folder.join(name);
    match name.parse() {
        Ok(RecognitionModel::File(_)) | Err(_) if beside.is_file() => Ok(RecognitionModel::File(beside)),
        parsed => parsed.map_err(|cause| anyhow!("the venue's `recogniser`: {cause}")),
    }
}

pub fn judge(runner: &Runner, heard: &Transcript) -> Verdict {
    let meant = runner.understand(&heard.text, heard.is_doubtful());
    let last_word = heard.text.rsplit(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty());
    let leads_on = last_word.is_some_and(|word| LEAD_ON.contains(&word.to_lowercase().as_str()));
    let is_opening = |act: &protocol::Act| [acts::CALL, acts::BACKCHANNEL, acts::FRAGMENT].contains(&act.act.as_str());
    match meant.acts.last() {
        _ if !meant.sure || meant.acts.iter().any(|act| act.act == acts::UNKNOWN) => Verdict::Unclear,
        Some(last) if leads_on || is_opening(last) => Verdict::Opening,
        Some(_) => Verdict::Complete,
        None => Verdict::Unclear,
    }
}
