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

/// As in `a, b and c`.
pub fn listed(names: impl Iterator<Item = String>) -> String {
    match &names.collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        few => few.concat(),
    }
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

/// From `2031-04-05T09:30:00Z`, as in `5 April 2031` and `09:30 UTC`.
pub fn day_and_hour(utc: &str) -> (String, String) {
    const MONTHS: &str = "January February March April May June July August September October November December";
    let worded = || {
        let number = |digits: std::ops::Range<usize>| utc.get(digits)?.parse::<usize>().ok();
        let month = MONTHS.split(' ').nth(number(5..7)?.checked_sub(1)?)?;
        Some((format!("{} {month} {}", number(8..10)?, number(0..4)?), format!("{} UTC", utc.get(11..16)?)))
    };
    worded().unwrap_or_else(|| (utc.into(), String::new()))
}

/// Cut at a word, if it has more characters than this.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => {
            let kept = text[..end].rsplit_once(' ').map_or(&text[..end], |(words, _)| words);
            format!("{}…", kept.trim_end_matches([',', '.', ' ']))
        }
        None => text.into(),
    }
}
