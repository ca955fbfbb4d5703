use protocol::Act;
use textfile::unknown_name;

use super::limits::Allowance;
use super::names::Names;
use super::resolver::Resolver;
use crate::raw::{self, Texts, in_order};
use crate::{Atom, Element, Keyword, Marker, Phrase, Scenario, Stock};

/// Every example is compared with every other when a scenario is first loaded.
const MOST_EXAMPLES: usize = 6000;
const MOST_ELEMENTS: usize = 32;
/// In one phrase, with its lists written out.
const MOST_WORDS: usize = 5000;

impl Resolver<'_> {
    pub fn phrases(&mut self, texts: &Texts) -> Vec<Phrase> {
        let names = self.names;
        let phrase = |text: &raw::Text| {
            let phrase = self.parse(text, |text| names.phrase(text))?;
            self.spend(Allowance::PhraseWords, atoms_of(&phrase).count(), text.span()).then_some(phrase)
        };
        texts.0.iter().filter_map(phrase).collect()
    }

    pub fn language(&mut self, raw: &raw::File, scenario: &mut Scenario) {
        let grammar = &mut scenario.grammar;
        for (name, phrases) in &raw.grammar {
            if let Some(marker) = self.parse(name, Marker::parse) {
                let phrases = self.phrases(phrases);
                // These two are looked for while a blank is being matched.
                if matches!(marker, Marker::Article | Marker::There)
                    && phrases.iter().flat_map(atoms_of).any(|atom| !matches!(atom, Atom::Word(_)))
                {
                    self.fault(name.span(), "this class holds plain words, with no {blanks}");
                }
                grammar.markers.entry(marker).or_default().extend(phrases);
            }
        }
        for (name, phrases) in in_order(&raw.act) {
            grammar.acts.push((name.get_ref().as_str().into(), self.phrases(phrases)));
        }
        for (name, kind) in in_order(&raw.kind) {
            grammar.kinds.push((name.get_ref().as_str().into(), self.phrases(&kind.names)));
        }
        self.examples(raw, &mut grammar.examples);
        grammar.spellings.extend(raw.spelling.iter().map(|(slip, word)| (slip.to_lowercase(), word.to_lowercase())));
        scenario.pronunciations.extend(raw.pronounce.clone());
        for (name, wording) in &raw.stock {
            if let Some(stock) = self.parse(name, Stock::parse) {
                // The scenario's own files come first, and override the library.
                let wording = self.wording(wording);
                scenario.stock.entry(stock).or_insert(wording);
            }
        }
    }

    fn examples(&mut self, raw: &raw::File, examples: &mut Vec<(Act, String)>) {
        let (names, mut written) = (self.names, Vec::new());
        for (id, task) in in_order(&raw.task) {
            let order = Act::about("order", &id.get_ref().as_str().into());
            for (way, its) in in_order(&task.way) {
                let slots = [("way".into(), vec![way.get_ref().as_str().into()])].into();
                written.push((Act { slots, ..order.clone() }, &its.examples));
            }
            written.push((order, &task.examples));
        }
        for (id, question) in in_order(&raw.question) {
            written.push((Act::about("ask", &id.get_ref().as_str().into()), &question.examples));
        }
        for (act, texts) in in_order(&raw.examples) {
            written.extend(self.parse(act, |act| names.act_with_topic(act)).map(|act| (act, texts)));
        }
        for (act, text) in written.iter().flat_map(|(act, texts)| texts.0.iter().map(move |text| (act, text))) {
            if text.get_ref().contains(['{', '[', '|']) || !text.get_ref().contains(char::is_alphanumeric) {
                self.fault(text.span(), "an example is a plain sentence; patterns go in `phrases`");
            } else if examples.len() == MOST_EXAMPLES {
                self.fault(text.span(), format!("a scenario may have at most {MOST_EXAMPLES} examples"));
            }
            examples.push((act.clone(), text.get_ref().clone()));
        }
    }
}

fn atoms_of(phrase: &Phrase) -> impl Iterator<Item = &Atom> {
    phrase.0.iter().flat_map(|element| &element.choices).flatten()
}

impl Names<'_> {
    /// As in `accept` or `forbid open-gate`.
    fn act_with_topic(&self, text: &str) -> Result<Act, String> {
        match text.split_once(' ') {
            Some(("ask", topic)) => self.questions.require(topic).map(|_| Act::about("ask", &topic.into())),
            Some((act @ ("order" | "forbid" | "cancel" | "propose"), topic)) => {
                self.tasks.require(topic).map(|_| Act::about(act, &topic.into()))
            }
            Some(_) => Err("only `ask`, `order`, `forbid`, `cancel` and `propose` take a topic".into()),
            None if ["ask", "order", "forbid", "propose"].contains(&text) => {
                Err(format!("`{text}` needs a topic, as in \"{text} ID\""))
            }
            None if self.acts.contains(text) => Ok(Act::new(text)),
            None => Err(unknown_name("act", text, self.acts.iter().copied())),
        }
    }

    fn phrase(&self, text: &str) -> Result<Phrase, String> {
        let (mut elements, mut rest, mut words) = (Vec::new(), text, 0);
        while let Some(first) = rest.chars().next() {
            if elements.len() == MOST_ELEMENTS {
                return Err(format!("a phrase may have at most {MOST_ELEMENTS} words or brackets in a row"));
            }
            let (inside, after) = match first {
                '(' => rest[1..].split_once(')').ok_or("a `(` is never closed")?,
                '[' => rest[1..].split_once(']').ok_or("a `[` is never closed")?,
                _ => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
            };
            let mut choices = Vec::new();
            for choice in inside.split('|') {
                for run in self.runs_of(choice)? {
                    let atoms = self.atoms(run)?;
                    words += atoms.len();
                    if words > MOST_WORDS {
                        return Err(format!(
                            "with its lists written out, a phrase may have at most {MOST_WORDS} words"
                        ));
                    }
                    choices.push(atoms);
                }
            }
            elements.push(Element { optional: first == '[', choices });
            rest = after.trim_start();
        }
        if elements.iter().all(|element| element.optional) {
            return Err("a phrase needs at least one word that is not optional".into());
        }
        Ok(Phrase(elements))
    }

    /// A run of words, or one run for each entry of a `<list>`.
    fn runs_of<'a>(&'a self, text: &'a str) -> Result<Vec<&'a str>, String> {
        match text.trim().strip_prefix('<').and_then(|name| name.strip_suffix('>')) {
            None => Ok(vec![text]),
            Some(name) => match self.word_lists.get(name) {
                Some(entries) => Ok(entries.clone()),
                None => Err(unknown_name("list of words", name, self.word_lists.keys().copied())),
            },
        }
    }

    fn atoms(&self, text: &str) -> Result<Vec<Atom>, String> {
        let atom = |word: &str| match word.strip_prefix('{').and_then(|name| name.strip_suffix('}')) {
            Some("crew") => Ok(Atom::Crew),
            Some("place") => Ok(Atom::Place),
            Some("someone") if self.entities.find("someone").is_none() => Ok(Atom::Someone),
            Some("something") if self.entities.find("something").is_none() => Ok(Atom::Something),
            Some(name) => self.entities.require(name).map(Atom::Entity),
            None if word.contains(['(', ')', '[', ']', '{', '}', '<', '>']) => {
                Err(format!("`{word}`: brackets must be closed, and cannot be nested in a phrase"))
            }
            None => Ok(Atom::Word(word.to_owned())),
        };
        if text.trim().is_empty() {
            return Err("a choice is empty; put optional words in [square brackets]".into());
        }
        text.split_whitespace().map(atom).collect()
    }
}
