//! Which facts an improvised sentence states.
//!
//! A scenario's phrases are written for the trainee, so a sentence is first held against each fact's own wording, with
//! every name standing for what it names and "we" for the speaker. The trainee's phrases only fill in after that.

use language::{Context, Pause, acts, tokenise};
use mind::{Dice, realise_plain};
use protocol::Readings;
use scenario::{Atom, EntityId, Literal, Phrase, Scenario};

const LIGHT: &str = "a an the is are am was were be been being has have had s do does did get got on in at to of by for \
    with up its his her their our my it there now yet still just only so far very already currently right";
const SPEAKER: &str = "we i us";
const DENYING: &str = "not no nobody never nothing";
/// What follows one of these is wished for, supposed or asked about, and not stated.
const SUPPOSING: &str = "if when until once unless whether need want make keep confirm check ensure will would should must \
    may might could";
const JOINING: &str = "and but because";

#[derive(Clone, PartialEq)]
enum Term {
    Word(String),
    /// Everything that goes by the name.
    Name(Vec<EntityId>),
}

impl Term {
    fn meets(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Name(these), Self::Name(those)) => these.iter().any(|it| those.contains(it)),
            _ => self == other,
        }
    }
}

#[derive(Default)]
struct Clause {
    terms: Vec<Term>,
    is_denied: bool,
    /// Whether terms were left out because they are only supposed.
    supposes: bool,
}

struct Reader<'a> {
    scenario: &'a Scenario,
    /// The stems of each name, the longest first.
    names: Vec<(Vec<String>, EntityId)>,
    /// The stems of [`LIGHT`], [`SPEAKER`], [`DENYING`], [`SUPPOSING`] and [`JOINING`].
    classes: [Vec<String>; 5],
}

/// Every run of plain words that a phrase allows.
fn spellings_of(phrase: &Phrase) -> Vec<String> {
    let word = |atom: &Atom| if let Atom::Word(word) = atom { Some(word.clone()) } else { None };
    phrase.0.iter().filter(|element| !element.optional).fold(vec![String::new()], |starts, element| {
        let choices: Vec<Vec<String>> =
            element.choices.iter().filter_map(|atoms| atoms.iter().map(word).collect()).collect();
        starts
            .iter()
            .flat_map(|start| choices.iter().map(move |words| format!("{start} {}", words.join(" "))))
            .take(64)
            .collect()
    })
}

impl<'a> Reader<'a> {
    fn new(scenario: &'a Scenario) -> Self {
        let stems =
            |text: &str| tokenise(text, &scenario.grammar.spellings).into_iter().map(|it| it.stem).collect::<Vec<_>>();
        let named = scenario
            .entities
            .iter()
            .flat_map(|(key, it)| it.names.iter().flat_map(spellings_of).map(move |name| (name, key)));
        let mut names: Vec<_> =
            named.map(|(name, key)| (stems(&name), key)).filter(|(name, _)| !name.is_empty()).collect();
        names.sort_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self { scenario, names, classes: [LIGHT, SPEAKER, DENYING, SUPPOSING, JOINING].map(stems) }
    }

    /// Without a speaker, "we" stands for nobody in particular.
    fn clauses(&self, text: &str, speaker: Option<EntityId>) -> Vec<Clause> {
        let tokens = tokenise(text, &self.scenario.grammar.spellings);
        let (mut clauses, mut clause, mut at) = (Vec::new(), Clause::default(), 0);
        while let Some(token) = tokens.get(at) {
            let [is_light, is_speaker, denies, supposes, joins] =
                self.classes.each_ref().map(|it| it.contains(&token.stem));
            let is_here = |name: &[String]| tokens[at..].iter().map(|it| &it.stem).take(name.len()).eq(name);
            let length = self.names.iter().find(|(name, _)| is_here(name)).map(|(name, _)| name.len());
            let named = self.names.iter().filter(|(name, _)| Some(name.len()) == length && is_here(name));
            let term = match () {
                () if length.is_some() => Some(Term::Name(named.map(|(_, key)| *key).collect())),
                () if is_speaker => speaker.map(|speaker| Term::Name(vec![speaker])),
                () => (!(is_light || denies || supposes || joins)).then(|| Term::Word(token.stem.clone())),
            };
            clause.supposes |= supposes;
            clause.is_denied ^= denies && !clause.supposes;
            clause.terms.extend(term.filter(|_| !clause.supposes));
            at += length.unwrap_or(1);
            if joins || tokens[at - 1].pause_after != Pause::None || at == tokens.len() {
                clauses.push(std::mem::take(&mut clause));
            }
        }
        clauses
    }

    /// The first clause of each way to state each value.
    fn wordings(&self) -> Vec<(Literal, Clause)> {
        let mut wordings = Vec::new();
        for (fact, described) in self.scenario.facts.iter() {
            for (value, wording) in (0..=u8::MAX).zip(&described.says) {
                let texts = wording.iter().filter_map(|it| realise_plain(&vec![it.clone()], &mut Dice::new(0, 0)));
                let firsts = texts.filter_map(|text| self.clauses(&text, None).into_iter().next());
                wordings.extend(firsts.filter(|it| it.terms.len() > 1).map(|it| (Literal { fact, value }, it)));
            }
        }
        wordings
    }
}

/// How many terms of the wording are said in order, if those are its first, its last and most of the rest.
fn overlap(said: &[Term], wording: &[Term]) -> Option<usize> {
    let (mut rest, mut found) = (said, Vec::new());
    for term in wording {
        let at = rest.iter().position(|it| it.meets(term));
        rest = &rest[at.map_or(0, |at| at + 1)..];
        found.push(at.is_some());
    }
    let count = found.iter().filter(|&&is_found| is_found).count();
    (found[0] && found[found.len() - 1] && 2 * count > found.len()).then_some(count)
}

/// `readings` are those of the sentence, as if the trainee had said it.
pub fn claims(scenario: &Scenario, speaker: EntityId, sentence: &str, readings: &Readings) -> Vec<Literal> {
    if sentence.ends_with('?') {
        return Vec::new();
    }
    let reader = Reader::new(scenario);
    let (clauses, wordings) = (reader.clauses(sentence, Some(speaker)), reader.wordings());
    let claim = |clause: &Clause| {
        // Radio talk leaves the subject out, as in "taking fire".
        let has_subject = |first: &Term| match first {
            Term::Word(word) => scenario.entities.iter().any(|(_, it)| it.pronouns.contains(word)),
            Term::Name(_) => true,
        };
        let subject = (!has_subject(clause.terms.first()?)).then(|| Term::Name(vec![speaker]));
        let said: Vec<Term> = subject.into_iter().chain(clause.terms.iter().cloned()).collect();
        let fits = wordings.iter().filter_map(|(literal, wording)| {
            let (count, agrees) = (overlap(&said, &wording.terms)?, wording.is_denied == clause.is_denied);
            let is_yes_or_no = scenario.facts[literal.fact].values.len() == 2;
            let meant = if agrees { *literal } else { is_yes_or_no.then(|| literal.undone())? };
            Some(((count, count == wording.terms.len(), agrees), meant))
        });
        fits.max_by_key(|(fit, _)| *fit).map(|(_, literal)| literal)
    };
    let mut claims: Vec<Literal> = clauses.iter().filter_map(claim).collect();
    if clauses.iter().all(|clause| !clause.supposes) {
        let meaning = language::choose(readings, &Context { awaits_report: true, ..Context::default() });
        let reported =
            meaning.acts.iter().filter(|act| act.act == acts::REPORT).filter_map(|act| act.slots.get(acts::FACTS));
        for literal in reported.flatten().filter_map(|id| scenario.literal_from_id(id)) {
            // What only the trainee can know is phrased in the trainee's first person.
            let is_the_trainee_s = scenario.facts[literal.fact].known_to == [scenario.trainee];
            claims.extend((!is_the_trainee_s && claims.iter().all(|it| it.fact != literal.fact)).then_some(literal));
        }
    }
    claims
}
