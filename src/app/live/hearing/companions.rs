//! People in the room who play further roles, each with a microphone. To the exercise they are seats, whose lines have
//! been heard already.

use protocol::{ClauseKind, ClauseRequest, ClauseTiming, Id, InputKind, Source, TICK, Time, TimedText};
use runner::Runner;
use speech::Transcript;

/// The number of a take that has no sound.
const SAID_ALOUD: u32 = u32::MAX;

/// The role's agent plays it until the first words.
pub fn say(role: &Id, heard: Transcript, runner: &mut Runner) {
    let readings = runner.read(&heard.text, heard.is_doubtful());
    runner.submit_as(role, Source::Seat, InputKind::Join { name: None });
    runner.submit_as(role, Source::Seat, InputKind::Line { text: heard.text, readings, take: Some(SAID_ALOUD) });
}

/// Nothing unless it is a companion's line, which is not played again and so takes no time.
pub fn timing_if_said_aloud(request: &ClauseRequest) -> Option<ClauseTiming> {
    let words =
        request.text.split_whitespace().map(|word| TimedText { text: word.into(), start: Time::ZERO, end: TICK });
    (request.kind == ClauseKind::Take(SAID_ALOUD)).then(|| ClauseTiming { duration: TICK, words: words.collect() })
}
