use super::cast::capitalised;
use super::resolver::Resolver;
use crate::raw::{self, Text, in_order};
use crate::{Answer, AnswerSource, Cue, Ending, Fact, FactId, NewsItem, Question, Scenario};

impl Resolver<'_> {
    pub fn story(&mut self, raw: &raw::File, scenario: &mut Scenario) {
        let names = self.names;
        for (id, written) in &raw.fact {
            if let Some(key) = scenario.facts.find(id.get_ref()) {
                scenario.facts[key] = self.fact(id, key, written);
            }
        }
        for (id, written) in in_order(&raw.question) {
            scenario.questions.insert(id.get_ref().as_str().into(), self.question(written));
        }
        for (is_process, section) in [(false, &raw.cue), (true, &raw.process)] {
            for (id, written) in section {
                if let Some(key) = scenario.cues.find(id.get_ref()) {
                    scenario.cues[key] = self.cue(id, written, is_process);
                }
            }
        }
        for (id, written) in in_order(&raw.ending) {
            let (id, when) = (id.get_ref().as_str().into(), self.condition(Some(&written.when)));
            let steps = self.steps(&written.steps, false);
            scenario.endings.push(Ending { id, when, headline: written.headline.clone(), steps });
        }
        for written in &raw.news {
            scenario.report.items.push(NewsItem {
                subject: written.subject.as_str().into(),
                endings: self.among("ending", &written.ending, &names.endings),
                when: self.condition(written.when.as_ref()),
                say: self.wording(&written.say),
                shows: self.keys(&names.entities, &written.shows),
            });
        }
    }

    /// Checks every variant, and applies the one in force.
    pub fn variants(&mut self, raw: &raw::File, scenario: &mut Scenario) {
        for (id, written) in &raw.variant {
            let is_in_force = scenario.variant.as_deref() == Some(id.get_ref());
            for literal in self.literals(&written.start).into_iter().filter(|_| is_in_force) {
                scenario.facts[literal.fact].start = vec![literal.value];
            }
            for (who, traits) in &written.personality {
                let who = self.speaker(who);
                let role = (is_in_force && self.faults.0.is_empty()).then(|| scenario.entities[who].role.as_mut());
                match role.flatten() {
                    Some(role) => self.personality(traits, &mut role.personality),
                    None => self.personality(traits, &mut Default::default()),
                }
            }
            for (who, values) in &written.values {
                let who = self.speaker(who);
                let role = (is_in_force && self.faults.0.is_empty()).then(|| scenario.entities[who].role.as_mut());
                match role.flatten() {
                    Some(role) => self.values(values, &mut role.values),
                    None => self.values(values, &mut Vec::new()),
                }
            }
        }
    }

    fn fact(&mut self, id: &Text, key: FactId, written: &raw::Fact) -> Fact {
        let names = self.names;
        let values = names.facts[key].clone();
        if !(2..=255).contains(&values.len()) {
            self.fault(written.values.span().unwrap_or(id.span()), "a fact has from 2 to 255 values");
        }
        let mut fact = Fact {
            start: self.parse_each(&written.start, |value| names.value(key, value)),
            known_to: self.speakers(&written.known_to),
            seen_on: written.seen_on.as_ref().map(|entity| self.key(&names.entities, entity)),
            detail: self.keyword(written.detail.as_ref()),
            caused_by: self.keys(&names.entities, &written.caused_by),
            known_at_start: self.speakers(&written.known_at_start),
            irreversible: written.irreversible,
            opinion: written.opinion,
            says: vec![Vec::new(); values.len()],
            phrases: vec![Vec::new(); values.len()],
            matters: self.wording(&written.matters),
            values,
        };
        if fact.start.is_empty() {
            fact.start.push(0);
        }
        for (value, wording) in &written.says {
            if let Some(value) = self.parse(value, |value| names.value(key, value)) {
                fact.says[usize::from(value)] = self.wording(wording);
            }
        }
        for (value, phrases) in &written.phrases {
            if let Some(value) = self.parse(value, |value| names.value(key, value)) {
                fact.phrases[usize::from(value)] = self.phrases(phrases);
            }
        }
        fact
    }

    fn question(&mut self, written: &raw::Question) -> Question {
        let names = self.names;
        let answers = written.answers.iter().map(|answer| Answer {
            who: self.parties(&answer.who),
            when: self.condition(answer.when.as_ref()),
            say: self.wording(&answer.say),
            why: self.wording(&answer.why),
        });
        Question {
            answers: answers.collect(),
            source: self.keyword(written.from.as_ref()).unwrap_or(AnswerSource::Beliefs),
            wording: self.wording(&written.wording),
            phrases: self.phrases(&written.phrases),
            about: self.keys(&names.entities, &written.about),
            answered_by: written.answered_by.as_ref().map(|who| self.speaker(who)),
            facts: self.keys(&names.facts, &written.facts),
        }
    }

    fn cue(&mut self, id: &Text, written: &raw::Cue, is_process: bool) -> Cue {
        if id.get_ref() == "all" {
            self.fault(id.span(), "`all` stands for every cue; choose another id");
        }
        let is_timed = written.when.is_some() || !written.after.0.is_empty();
        Cue {
            label: written.label.clone().unwrap_or_else(|| capitalised(&id.get_ref().replace('-', " "))),
            group: written.group.clone().unwrap_or_else(|| "Cues".into()),
            is_process,
            when: is_timed.then(|| self.condition(written.when.as_ref())),
            after: self.seconds(&written.after).unwrap_or_default(),
            jitter: self.seconds(&written.jitter).unwrap_or_default(),
            slower: written.slower.as_ref().map(|slower| {
                let times = self.number(Some(&slower.times), 0.01..=1000.0).unwrap_or(1.0);
                (self.condition(Some(&slower.when)), times.into())
            }),
            repeats: written.repeats,
            only_if: self.condition(written.only_if.as_ref()),
            written: [&written.when, &written.only_if]
                .map(|it| it.as_ref().map(|it| it.get_ref().clone()).unwrap_or_default()),
            steps: self.steps(&written.steps, false),
        }
    }
}
