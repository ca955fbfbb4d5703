use std::str::Chars;

use super::names::Names;
use super::resolver::Resolver;
use crate::raw::Texts;
use crate::{Keyword, Piece, Template, Variable, Vocal, Wording};

const DEEPEST: usize = 8;
/// Each is worded in its turn, and may hold as many again.
const MOST_BELIEFS: usize = 16;

impl Resolver<'_> {
    pub fn wording(&mut self, texts: &Texts) -> Wording {
        let (names, mut nouns) = (self.names, Vec::new());
        let wording = self.parse_each(texts, |text| {
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            match (Parser { names, nouns: &mut nouns, rest: text.chars(), beliefs: 0 }).sequence(0)? {
                (template, None) => Ok(template),
                (_, Some(stray)) => Err(format!("`{stray}` belongs inside (one|another)")),
            }
        });
        self.nouns.append(&mut nouns);
        wording
    }
}

struct Parser<'a> {
    names: &'a Names<'a>,
    nouns: &'a mut Vec<String>,
    rest: Chars<'a>,
    beliefs: usize,
}

impl Parser<'_> {
    /// Reads up to a `|`, a `)` or the end, and says which it was.
    fn sequence(&mut self, depth: usize) -> Result<(Template, Option<char>), String> {
        let mut pieces = Vec::new();
        while let Some(letter) = self.rest.next() {
            match letter {
                '|' | ')' => return Ok((Template(pieces), Some(letter))),
                '(' => pieces.push(self.choice(depth + 1)?),
                '{' => {
                    let (inside, after) = self.rest.as_str().split_once('}').ok_or("a `{` is never closed")?;
                    self.rest = after.chars();
                    pieces.push(self.blank(inside.trim())?);
                }
                '[' if self.opens_notation()? => {
                    let (inside, after) = self.rest.as_str().split_once(']').ok_or("a `[` is never closed")?;
                    self.rest = after.chars();
                    pieces.push(bracket(inside)?);
                }
                '/' if self.rest.as_str().starts_with('/') => {
                    self.rest.next();
                    pieces.push(Piece::Break);
                }
                _ => match pieces.last_mut() {
                    Some(Piece::Text(text)) => text.push(letter),
                    _ => pieces.push(Piece::Text(letter.into())),
                },
            }
        }
        Ok((Template(pieces), None))
    }

    /// After a `[`, whether a sound or a foreign passage follows. Other brackets are plain text.
    fn opens_notation(&self) -> Result<bool, String> {
        let inside = self.rest.as_str().split(']').next().unwrap_or_default();
        let first_word = inside.split_whitespace().next().unwrap_or_default();
        if !self.rest.as_str().contains(']') && (Vocal::written(first_word).is_some() || first_word.ends_with(':')) {
            return Err("a `[` is never closed".into());
        } else if first_word.ends_with(':') && inside.contains('=') && Template::foreign_passage(inside).is_none() {
            return Err(format!("`{first_word}` is not a language's code, such as `de:` or `pt-br:`"));
        } else if Vocal::written(inside).is_some() || Template::foreign_passage(inside).is_some() {
            return Ok(true);
        }
        // A misspelt sound would be read aloud.
        let is_slip = textfile::did_you_mean(inside, Vocal::ALL.iter().map(|(name, _)| *name)).is_some();
        if is_slip { Vocal::parse(inside).map(|_| true) } else { Ok(false) }
    }

    fn choice(&mut self, depth: usize) -> Result<Piece, String> {
        if depth > DEEPEST {
            return Err(format!("choices are nested more than {DEEPEST} deep"));
        }
        let mut choices = Vec::new();
        loop {
            let (template, end) = self.sequence(depth)?;
            choices.push(template);
            match end {
                Some(')') => return Ok(Piece::Choice(choices)),
                Some(_) => {}
                None => return Err("a `(` is never closed".into()),
            }
        }
    }

    fn blank(&mut self, inside: &str) -> Result<Piece, String> {
        Ok(match inside.split_once(' ') {
            Some(("says", _)) if self.beliefs == MOST_BELIEFS => {
                return Err(format!("a wording may have at most {MOST_BELIEFS} of {{says …}}"));
            }
            Some(("says", fact)) => {
                self.beliefs += 1;
                Piece::Says(self.names.facts.require(fact)?)
            }
            Some((article @ ("a" | "an"), noun)) => {
                self.nouns.push(noun.to_lowercase());
                Piece::Noun { article: article.into(), noun: noun.into() }
            }
            _ => Piece::Variable(Variable::parse(inside)?),
        })
    }
}

/// It stays in the text, apart from its neighbours, until the line is spoken.
fn bracket(inside: &str) -> Result<Piece, String> {
    if let Some((_, passage)) = Template::foreign_passage(inside) {
        if passage.contains(['[', '{', '|']) || passage.contains("//") {
            return Err("a foreign passage holds plain words; put choices and blanks outside its brackets".into());
        }
        if passage.split('=').count() > 2 || passage.split('=').any(|part| !part.contains(char::is_alphanumeric)) {
            return Err("expected `[LANGUAGE: WORDS]` or `[LANGUAGE: WORDS = MEANING]`".into());
        }
    }
    Ok(Piece::Text(format!(" [{}] ", inside.trim())))
}
