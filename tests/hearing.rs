//! The microphone, echo and the time to an answer.
