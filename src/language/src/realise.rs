//! Fills a wording's blanks.

use scenario::{FactId, Piece, Template, Variable};

/// What a speaker can put into a template. A blank that gives nothing rules the template out.
pub trait Blanks {
    fn variable(&mut self, variable: Variable) -> Option<String>;
    fn says(&mut self, fact: FactId) -> Option<String>;
    /// Whether the noun has been mentioned before. Asking counts as mentioning it.
    fn is_given(&mut self, noun: &str) -> bool;
    /// A number below `count`.
    fn pick(&mut self, count: usize) -> usize;
}

/// The words of each part of the template, not yet tidied.
pub fn realise(template: &Template, blanks: &mut dyn Blanks) -> Option<Vec<String>> {
    let mut parts = vec![String::new()];
    extend(template, blanks, &mut parts)?;
    Some(parts)
}

fn extend(template: &Template, blanks: &mut dyn Blanks, parts: &mut Vec<String>) -> Option<()> {
    for piece in &template.0 {
        let words = match piece {
            Piece::Text(text) => text.clone(),
            Piece::Variable(variable) => blanks.variable(*variable)?,
            Piece::Says(fact) => blanks.says(*fact)?,
            Piece::Noun { noun, .. } if blanks.is_given(noun) => format!("the {noun}"),
            Piece::Noun { article, noun } => format!("{article} {noun}"),
            Piece::Choice(choices) => {
                extend(&choices[blanks.pick(choices.len())], blanks, parts)?;
                continue;
            }
            Piece::Break => {
                parts.push(String::new());
                continue;
            }
        };
        parts.last_mut()?.push_str(&words);
    }
    Some(())
}

/// Makes joined fragments read as written text: one space between words, one mark at a stop, capitals after it.
pub fn tidy(text: &str) -> String {
    let mut tidied = String::new();
    let mut starts_sentence = true;
    for word in text.split_whitespace() {
        let is_mark = |letter: char| ",.?!".contains(letter);
        let letters = word.trim_end_matches(is_mark);
        let marks = &word[letters.len()..];
        if !letters.is_empty() {
            if !tidied.is_empty() {
                tidied.push(' ');
            }
            let mut rest = letters.chars();
            if starts_sentence {
                tidied.extend(rest.next().into_iter().flat_map(char::to_uppercase));
            }
            tidied.extend(rest);
        } else if tidied.is_empty() {
            continue;
        } else {
            tidied.truncate(tidied.trim_end_matches(is_mark).len());
        }
        // A sentence that was put into a blank brings its own stop; the template's mark, which follows it, wins.
        let mark = if marks.starts_with("...") { "..." } else { &marks[marks.len().saturating_sub(1)..] };
        tidied.push_str(mark);
        // A sound leaves the sentence as it was, and a foreign passage has its stop inside the bracket.
        let bracket_ends = |inside: &str| starts_sentence || inside.ends_with(['.', '?', '!']);
        starts_sentence = matches!(mark, "." | "?" | "!") || word.strip_suffix(']').is_some_and(bracket_ends);
    }
    tidied
}

#[cfg(test)]
mod tests {
    use super::tidy;

    #[test]
    fn tidies_joined_fragments() {
        assert_eq!(
            tidy("  the gate is open.,  ma'am .  shall I shut it.? "),
            "The gate is open, ma'am. Shall I shut it?"
        );
        assert_eq!(tidy("well... it is 2.5 metres. "), "Well... it is 2.5 metres.");
        assert_eq!(tidy("[sigh] so [gasp] be it. [fr: Bon!] go"), "[sigh] So [gasp] be it. [fr: Bon!] Go");
    }
}
