//! Finds each statement that is not TOML, and blanks it so that the rest keeps its place.

use std::ops::Range;

use toml::de::DeTable;

use super::{MOST_FAULTS_IN_A_FILE, Salvage, most_passes};
use crate::{TextFile, slips};

/// How many lines that look like the start of a statement are tried.
const MOST_STARTS: usize = 20;

pub fn without_faulty_statements(file: &TextFile, salvage: &mut Salvage) -> String {
    let (mut text, mut passes) = (file.text.clone(), 0);
    for _ in 0..MOST_FAULTS_IN_A_FILE {
        passes += 1;
        if passes > most_passes(file) {
            break;
        }
        let errors = DeTable::parse_recoverable(&text).1;
        let Some(error) = errors.iter().min_by_key(|error| error.span().map_or(0, |span| span.start)) else { break };
        let (lines, span) = (lines_of(&text), error.span().unwrap_or(0..0));
        let at = lines.iter().rposition(|line| line.start <= span.start.min(text.trim_end().len())).unwrap_or(0);
        let is_start =
            |index: &usize| is_heading(&text[lines[*index].clone()]) || is_pair(&text[lines[*index].clone()]);
        let mut starts = [at].into_iter().chain((0..at).rev().filter(is_start)).take(MOST_STARTS);
        let is_after_sound_text = |&index: &usize| {
            passes += 1;
            DeTable::parse(&text[..lines[index].start]).is_ok()
        };
        let first = starts.find(is_after_sound_text).unwrap_or(at);
        let has_overrun = first < at && (is_start(&at) || span.start >= text.trim_end().len());
        salvage.faults.push(match has_overrun {
            true => file.error_on_line(first + 1, "a bracket or quote that opens here is never closed"),
            false => file.error_on_line(at + 1, slips::of_syntax(error.message(), &text, span)),
        });
        let faulty = lines[first].start..end_of_statement(&text, &lines[first..]);
        salvage.lose(&text[faulty.clone()]);
        let blank: String = text[faulty.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        text.replace_range(faulty, &blank);
    }
    text
}

/// A heading takes its keys with it, which would otherwise fall into the section above.
fn end_of_statement(text: &str, lines: &[Range<usize>]) -> usize {
    const LONG_QUOTE: &str = "\"\"\"";
    let opening = &text[lines[0].clone()];
    let takes_keys = opening.trim_start().starts_with('[');
    let mut quotes = opening.matches(LONG_QUOTE).count();
    let is_next = |line: &&Range<usize>| {
        let words = &text[(*line).clone()];
        let is_in_quotes = quotes % 2 == 1;
        quotes += words.matches(LONG_QUOTE).count();
        is_heading(words) || (!takes_keys && !is_in_quotes && is_pair(words))
    };
    lines[1..].iter().find(is_next).map_or(text.len(), |line| line.start)
}

fn lines_of(text: &str) -> Vec<Range<usize>> {
    let starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1));
    starts.map(|start| start..text[start..].find('\n').map_or(text.len(), |length| start + length)).collect()
}

fn is_heading(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or_default().trim();
    line.starts_with('[') && line.trim_start_matches('[').starts_with(char::is_alphabetic) && !line.contains(',')
}

/// As in `key = value`, and not indented as the inside of a list is.
fn is_pair(line: &str) -> bool {
    let is_key = |key: &str| {
        !key.starts_with(' ') && DeTable::parse(&format!("{key}= 0")).is_ok_and(|it| !it.get_ref().is_empty())
    };
    line.split_once('=').is_some_and(|(key, _)| is_key(key))
}
