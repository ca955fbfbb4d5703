//! OSC's address patterns: `?`, `*`, `[a-z]`, `[!a-z]` and `{one,other}`.

use glob::Pattern;

const LONGEST_PATTERN: usize = 256;
const MOST_ALTERNATIVES: usize = 64;

pub fn is_pattern(address: &str) -> bool {
    address.contains(['?', '*', '[', '{'])
}

/// Those of the addresses that it matches, in their order.
pub fn expand(pattern: &str, addresses: impl Iterator<Item = String>) -> Result<Vec<String>, String> {
    if pattern.len() > LONGEST_PATTERN {
        return Err(format!("a pattern may have up to {LONGEST_PATTERN} characters"));
    }
    let malformed = |cause: glob::PatternError| format!("the pattern is malformed: {}", cause.msg);
    // Matched as a whole, the ways to spread the stars of each part would multiply.
    let in_parts = |whole: &String| whole.split('/').map(Pattern::new).collect::<Result<Vec<_>, _>>();
    let patterns: Vec<_> = alternatives(pattern)?.iter().map(in_parts).collect::<Result<_, _>>().map_err(malformed)?;
    let is_matched = |address: &String| {
        let parts: Vec<&str> = address.split('/').collect();
        let mut as_long = patterns.iter().filter(|pattern| pattern.len() == parts.len());
        as_long.any(|pattern| pattern.iter().zip(&parts).all(|(pattern, part)| pattern.matches(part)))
    };
    let matched: Vec<String> = addresses.filter(is_matched).collect();
    if matched.is_empty() { Err("the pattern matches no address".into()) } else { Ok(matched) }
}

/// Multiplies the braces out, and makes each run of stars one, which leaves what a shell's patterns can say.
fn alternatives(pattern: &str) -> Result<Vec<String>, String> {
    let (mut written, mut rest) = (vec![String::new()], pattern);
    while let Some((before, after)) = rest.split_once('{') {
        let (choices, after) = after.split_once('}').ok_or("the pattern has a { with no }")?;
        if written.len() * choices.split(',').count() > MOST_ALTERNATIVES {
            return Err(format!("a pattern may have up to {MOST_ALTERNATIVES} alternatives"));
        }
        let extended = |start: &String| choices.split(',').map(|it| format!("{start}{before}{it}")).collect::<Vec<_>>();
        (written, rest) = (written.iter().flat_map(extended).collect(), after);
    }
    let finish = |start: String| {
        let mut characters: Vec<char> = start.chars().chain(rest.chars()).collect();
        characters.dedup_by(|next, last| (*last, *next) == ('*', '*'));
        characters.into_iter().collect()
    };
    Ok(written.into_iter().map(finish).collect())
}
