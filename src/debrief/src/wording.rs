//! Times, counts and names as a reader expects them.

use protocol::Time;

/// Whole seconds, as in `2:05`.
pub fn clock(time: Time) -> String {
    let seconds = time.millis() / 1000;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn times(count: usize) -> String {
    match count {
        0 => "never".into(),
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// With a capital and a full stop.
pub fn sentence(text: &str) -> String {
    let text = capitalised(text.trim());
    if text.trim_end_matches(['"', '”']).ends_with(['.', '!', '?']) { text } else { text + "." }
}

/// The best that can be made of an id for which a recording has no words.
pub fn spelled_out(id: &str) -> String {
    id.replace(['-', '.', '_'], " ")
}
