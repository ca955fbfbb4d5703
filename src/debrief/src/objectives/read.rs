//! Checks the typed file, and reports all its faults at once.

use std::ops::Range;

use protocol::{Id, Time};
use textfile::{Diagnostics, Salvage, Spanned, TextFile, unknown_name};

use super::file::{self, Kind, Named, Text, Texts};
use super::keys::faults_in_keys;
use super::pattern::{Pattern, Patterns};
use super::{Attainment, AuthoredMoment, Measure, Objective, Objectives, Race, Roles, Terms, Vocabulary};

const USUAL_PASS_PERCENT: u32 = 70;
const USUAL_WEIGHT: u32 = 70;
const ANY_ROLE: &str = "any";
const LONGEST_LIMIT_S: f64 = 86_400.0;

struct Reader<'a> {
    file: &'a TextFile,
    vocabulary: Option<&'a Vocabulary>,
    faults: Diagnostics,
}

pub fn read(file: &TextFile, vocabulary: Option<&Vocabulary>) -> Result<Objectives, Diagnostics> {
    let mut salvage = Salvage::default();
    let Some(typed) = salvage.parse::<file::File>(file) else { return Err(salvage.faults) };
    let mut reader = Reader { file, vocabulary, faults: Diagnostics::default() };
    for id in typed.measure.keys().filter(|id| typed.objective.contains_key(*id)) {
        reader.fault(id.span(), format!("`{}` is both an objective and a measure", id.get_ref()));
    }
    let objectives = Objectives {
        pass_percent: reader.percent(typed.assessment.pass_percent.as_ref(), USUAL_PASS_PERCENT),
        objectives: reader.objectives(&typed.objective, true),
        measures: reader.objectives(&typed.measure, false),
        moments: typed.moment.iter().map(|moment| reader.moment(moment)).collect(),
        says: typed
            .says
            .iter()
            .map(|(event, words)| (reader.parsed(std::slice::from_ref(event)), reader.words(words)))
            .collect(),
    };
    salvage.add(reader.faults.0);
    salvage.faults.or_value(objectives)
}

impl Reader<'_> {
    fn fault(&mut self, span: Range<usize>, cause: impl Into<String>) {
        self.faults.push_at(self.file, span, cause);
    }

    fn objectives(&mut self, typed: &Named<file::Objective>, is_judged: bool) -> Vec<Objective> {
        let mut in_order: Vec<_> = typed.iter().collect();
        in_order.sort_by_key(|(id, _)| id.span().start);
        in_order.into_iter().map(|(id, typed)| self.objective(id, typed, is_judged)).collect()
    }

    fn objective(&mut self, id: &Text, typed: &file::Objective, is_judged: bool) -> Objective {
        for (span, cause) in faults_in_keys(id, typed, is_judged) {
            self.fault(span, cause);
        }
        let measure = match typed.kind {
            Kind::Time => Measure::Time(self.race(typed.to.as_ref(), typed)),
            Kind::Count if typed.at_least.is_some() => {
                Measure::Attainment(Attainment::Count { of: self.patterns(typed.of.as_ref()) })
            }
            Kind::Checklist => Measure::Attainment(Attainment::Checklist { of: self.patterns(typed.of.as_ref()) }),
            Kind::Points => Measure::Attainment(Attainment::Points { ahead_of: self.people(typed.ahead_of.as_ref()) }),
            Kind::Allies => Measure::Attainment(Attainment::Allies { who: self.people(typed.who.as_ref()) }),
            Kind::Count => Measure::Count { of: self.patterns(typed.of.as_ref()) },
            Kind::UnansweredCalls => Measure::UnansweredCalls { who: self.people(typed.who.as_ref()) },
            Kind::OverruledAdvice => Measure::OverruledAdvice { who: self.people(typed.who.as_ref()) },
            Kind::BrokenPromises => Measure::BrokenPromises {
                made: self.patterns(typed.made.as_ref()),
                keeping: self.race(typed.kept.as_ref(), typed),
            },
        };
        let (usual_least, usual_most) = match &measure {
            _ if !is_judged => (None, None),
            Measure::Time(_) => (None, None),
            Measure::Attainment(Attainment::Checklist { of }) => (Some(of.0.len() as u32), None),
            Measure::Attainment(_) => (typed.at_most.is_none().then_some(1), None),
            _ => (None, Some(0)),
        };
        let given = |typed: &Option<Spanned<u32>>| typed.as_ref().map(|it| *it.get_ref());
        let terms = Terms {
            applies: true,
            essential: value_or(typed.essential.as_ref(), false),
            within: self.seconds(typed.within.as_ref()),
            at_most: given(&typed.at_most).or(usual_most),
            at_least: given(&typed.at_least).or(usual_least),
        };
        let variants = typed.variant.iter().map(|(variant, changes)| {
            let changed = Terms {
                applies: changes.applies.unwrap_or(true),
                essential: value_or(changes.essential.as_ref(), terms.essential),
                within: self.seconds(changes.within.as_ref()).or(terms.within),
                at_most: given(&changes.at_most).or(terms.at_most),
                at_least: given(&changes.at_least).or(terms.at_least),
            };
            (self.name("variant", variant, |known| &known.variants), changed)
        });
        Objective {
            variants: variants.collect(),
            id: id.get_ref().as_str().into(),
            label: self.words(&typed.label),
            measure,
            is_judged,
            roles: self.roles(typed.roles.as_ref()),
            from: self.patterns(typed.from.as_ref()),
            terms,
            questions: self.questions(typed.ask.as_ref()),
        }
    }

    fn moment(&mut self, typed: &file::Moment) -> AuthoredMoment {
        AuthoredMoment {
            on: self.patterns(Some(&typed.on)),
            title: self.words(&typed.title),
            roles: self.roles(typed.roles.as_ref()),
            tone: typed.tone,
            weight: self.percent(typed.weight.as_ref(), USUAL_WEIGHT),
            questions: self.questions(typed.ask.as_ref()),
        }
    }

    fn race(&mut self, to: Option<&Spanned<Texts>>, typed: &file::Objective) -> Race {
        let [to, before, hastened_by] =
            [to, typed.before.as_ref(), typed.hastened_by.as_ref()].map(|texts| self.patterns(texts));
        Race { to, before, hastened_by }
    }

    fn each(&mut self, texts: Option<&Spanned<Texts>>) -> Vec<Text> {
        let each = texts.map(Texts::each).unwrap_or_default();
        if let Some(texts) = texts.filter(|_| each.is_empty()) {
            self.fault(texts.span(), "this list is empty");
        }
        each
    }

    fn patterns(&mut self, texts: Option<&Spanned<Texts>>) -> Patterns {
        let each = self.each(texts);
        self.parsed(&each)
    }

    fn parsed(&mut self, each: &[Text]) -> Patterns {
        let parse = |text: &Text| {
            Pattern::parse(text.get_ref(), self.vocabulary).map_err(|cause| self.fault(text.span(), cause)).ok()
        };
        Patterns(each.iter().filter_map(parse).collect())
    }

    fn people(&mut self, texts: Option<&Spanned<Texts>>) -> Vec<Id> {
        self.each(texts).iter().map(|text| self.name("person", text, |known| &known.people)).collect()
    }

    fn roles(&mut self, texts: Option<&Spanned<Texts>>) -> Roles {
        match &self.each(texts)[..] {
            [] => Roles::Lead,
            [only] if only.get_ref() == ANY_ROLE => Roles::Any,
            each => Roles::These(each.iter().map(|text| self.name("role", text, |known| &known.people)).collect()),
        }
    }

    fn questions(&mut self, texts: Option<&Spanned<Texts>>) -> Vec<String> {
        self.each(texts).iter().map(|text| self.words(text)).collect()
    }

    fn name(&mut self, what: &str, text: &Text, known: fn(&Vocabulary) -> &Vec<Id>) -> Id {
        let name = Id::from(text.get_ref().trim());
        if let Some(known) = self.vocabulary.map(known).filter(|known| !known.contains(&name)) {
            self.fault(text.span(), unknown_name(what, &name, known.iter().map(Id::as_str)));
        }
        name
    }

    fn words(&mut self, text: &Text) -> String {
        let words = text.get_ref().split_whitespace().collect::<Vec<_>>().join(" ");
        if words.is_empty() {
            self.fault(text.span(), "this needs some words");
        }
        words
    }

    fn seconds(&mut self, typed: Option<&Spanned<f64>>) -> Option<Time> {
        let (seconds, span) = typed.map(|typed| (*typed.get_ref(), typed.span()))?;
        if !(1.0..=LONGEST_LIMIT_S).contains(&seconds) {
            self.fault(span, format!("expected 1 to {LONGEST_LIMIT_S} seconds, found {seconds}"));
        }
        Some(Time::from_seconds(seconds))
    }

    fn percent(&mut self, typed: Option<&Spanned<u32>>, usual: u32) -> u32 {
        if let Some(typed) = typed.filter(|typed| *typed.get_ref() > 100) {
            self.fault(typed.span(), format!("expected 0 to 100, found {}", typed.get_ref()));
        }
        value_or(typed, usual)
    }
}

fn value_or<T: Copy>(typed: Option<&Spanned<T>>, usual: T) -> T {
    typed.map_or(usual, |typed| *typed.get_ref())
}
