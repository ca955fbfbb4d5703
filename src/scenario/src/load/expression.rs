use protocol::Id;
use textfile::unknown_name;

use super::names::Names;
use crate::{Comparison, Condition, Emotion, FactId, Keyword, Literal, Measure, Strategy};

const DEEPEST: usize = 32;
const TESTS: &[&str] = &[
    "underway", "done", "fired", "known", "pointed", "crew", "since", "feels", "shows", "regard", "copes", "blames",
    "allied", "allies", "points", "leads", "played", "present", "distance", "in", "placed",
];

impl Names<'_> {
    pub fn condition(&self, text: &str) -> Result<Condition, String> {
        let mut parser = Parser { names: self, tokens: tokens(text), next: 0, depth: 0 };
        let condition = parser.any()?;
        match parser.peek() {
            None => Ok(condition),
            Some(extra) => Err(format!("expected `and` or `or` before `{extra}`")),
        }
    }

    /// `fact`, `not fact` or `fact = value`.
    pub fn literal(&self, text: &str) -> Result<Literal, String> {
        let (name, value) = match tokens(text)[..] {
            [name] => (name, "true"),
            ["not", name] => (name, "false"),
            [name, "=", value] => (name, value),
            _ => return Err(format!("expected `fact`, `not fact` or `fact = value`, found `{text}`")),
        };
        let fact = self.facts.require(name)?;
        Ok(Literal { fact, value: self.value(fact, value)? })
    }

    pub fn value(&self, fact: FactId, value: &str) -> Result<u8, String> {
        let values = &self.facts[fact];
        let what = format!("value of `{}`:", self.facts.id(fact));
        let index = values.iter().position(|known| known == value);
        index.map(|index| index as u8).ok_or_else(|| unknown_name(&what, value, values.iter().map(Id::as_str)))
    }
}

fn tokens(text: &str) -> Vec<&str> {
    let is_operator = |letter: char| "<>=!".contains(letter);
    let (mut tokens, mut rest) = (Vec::new(), text.trim());
    while let Some(first) = rest.chars().next() {
        let end = match first {
            '(' | ')' => Some(1),
            _ if is_operator(first) => rest.find(|letter| !is_operator(letter)),
            _ => rest.find(|letter: char| letter.is_whitespace() || is_operator(letter) || "()".contains(letter)),
        };
        let (token, after) = rest.split_at(end.unwrap_or(rest.len()));
        tokens.push(if token == "==" { "=" } else { token });
        rest = after.trim_start();
    }
    tokens
}

struct Parser<'a> {
    names: &'a Names<'a>,
    tokens: Vec<&'a str>,
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.tokens.get(self.next).copied()
    }

    fn take(&mut self) -> Result<&'a str, String> {
        let token = self.peek().ok_or("the condition ends too soon")?;
        self.next += 1;
        Ok(token)
    }

    fn skip(&mut self, token: &str) -> bool {
        let is_next = self.peek() == Some(token);
        self.next += usize::from(is_next);
        is_next
    }

    fn close(&mut self) -> Result<(), String> {
        if self.skip(")") { Ok(()) } else { Err("a `(` is never closed".into()) }
    }

    fn any(&mut self) -> Result<Condition, String> {
        self.joined("or", Self::all, Condition::Any)
    }

    fn all(&mut self) -> Result<Condition, String> {
        self.joined("and", Self::term, Condition::All)
    }

    fn joined(
        &mut self,
        joiner: &str,
        part: fn(&mut Self) -> Result<Condition, String>,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Result<Condition, String> {
        let mut parts = vec![part(self)?];
        while self.skip(joiner) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn term(&mut self) -> Result<Condition, String> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(format!("the condition is nested more than {DEEPEST} deep"));
        }
        let condition = match self.take()? {
            "always" => Condition::Always,
            "not" => Condition::Not(Box::new(self.term()?)),
            "(" => {
                let inner = self.any()?;
                self.close()?;
                inner
            }
            "time" => self.compared(Measure::Time)?,
            "radioed" if self.names.facts.find("radioed").is_none() => Condition::Known(Measure::Radioed),
            "quiet" if self.names.facts.find("quiet").is_none() => self.compared(Measure::Quiet)?,
            function if self.skip("(") => self.call(function)?,
            name => self.fact(self.names.facts.require(name)?)?,
        };
        self.depth -= 1;
        Ok(condition)
    }

    fn call(&mut self, function: &str) -> Result<Condition, String> {
        let (names, argument) = (self.names, self.take()?);
        self.close()?;
        let pair = || match argument.split_once(':') {
            Some((first, second)) => Ok((names.entities.require(first)?, names.entities.require(second)?)),
            None => Err(format!("`{function}` takes two ids, as in `{function}(one:other)`")),
        };
        Ok(match function {
            "regard" if argument.contains(':') => self.compared(pair().map(|(a, b)| Measure::RegardOf(a, b))?)?,
            "allied" => Condition::Known(pair().map(|(a, b)| Measure::Allied(a, b))?),
            "allies" => self.compared(Measure::Allies(names.speaker(argument)?))?,
            "points" => self.compared(Measure::Points(names.speaker(argument)?))?,
            "leads" => Condition::Known(Measure::Leads(names.speaker(argument)?)),
            "played" => Condition::Known(Measure::Played(names.speaker(argument)?)),
            "present" => Condition::Known(Measure::Present(names.entities.require(argument)?)),
            "distance" => self.compared(pair().map(|(a, b)| Measure::Distance(a, b))?)?,
            "in" => Condition::Known(pair().map(|(a, b)| Measure::Inside(a, b))?),
            "placed" => Condition::Known(Measure::Placed(names.entities.require(argument)?)),
            "underway" => Condition::Underway(names.tasks.require(argument)?),
            "done" => Condition::Done(names.tasks.require(argument)?),
            "fired" => Condition::Known(Measure::SinceCue(names.cues.require(argument)?)),
            "known" => Condition::Known(Measure::Fact(names.facts.require(argument)?)),
            "pointed" => Condition::Known(Measure::Pointed(names.entities.require(argument)?)),
            "crew" => self.compared(Measure::Crew(names.tasks.require(argument)?))?,
            "since" => match names.cues.find(argument) {
                Some(cue) => self.compared(Measure::SinceCue(cue))?,
                None => self.compared(Measure::SinceFact(names.facts.require(argument)?))?,
            },
            "feels" => self.compared(match argument.split_once(':') {
                Some((who, emotion)) => Measure::Feels(Some(names.speaker(who)?), Emotion::parse(emotion)?),
                None => Measure::Feels(None, Emotion::parse(argument)?),
            })?,
            "shows" => self.compared(Measure::Shows(Emotion::parse(argument)?))?,
            "regard" => self.compared(Measure::Regard(names.entities.require(argument)?))?,
            "copes" => Condition::Known(Measure::Copes(Strategy::parse(argument)?)),
            "blames" => Condition::Known(Measure::Blames(names.entities.require(argument)?)),
            _ => return Err(unknown_name("test", function, TESTS.iter().copied())),
        })
    }

    fn compared(&mut self, measure: Measure) -> Result<Condition, String> {
        let comparison = Comparison::parse(self.take()?)?;
        let written = self.take()?;
        Ok(Condition::Compare(measure, comparison, self.names.signed(written)?))
    }

    fn fact(&mut self, fact: FactId) -> Result<Condition, String> {
        let (comparison, value) = match self.peek().map(Comparison::parse) {
            Some(Ok(comparison)) => {
                self.next += 1;
                (comparison, self.take()?)
            }
            _ => (Comparison::Equal, "true"),
        };
        Ok(Condition::Compare(Measure::Fact(fact), comparison, self.names.value(fact, value)?.into()))
    }
}
