//! How like each act's examples some words are, by meaning and by the words that they share.
//!
//! It is kernel ridge regression, which is solved outright when a scenario loads, so an author trains nothing.

mod examples;
mod ridge;
mod terms;

use std::sync::Arc;

use protocol::Act;
use scenario::Scenario;

use crate::clause::{Form, Gist};
use crate::lexicon::Lexicon;
use terms::{Terms, Weighted};

/// Meaning's share in the likeness of two texts. Shared words make up the rest.
const MEANING_SHARE: f32 = 0.8;
/// The likeness of two texts with nothing in common, before squaring. It lets distant examples count a little.
const FLOOR: f32 = 0.15;
/// What is left of the likeness between, say, a question and a command.
const ACROSS_FORMS: f32 = 0.72;
/// How far the fit may stray from an example, so that it is smooth between them.
const RIDGE: f32 = 0.1;

/// A model of sentences, which lives outside this crate.
pub trait Embedder: Send + Sync {
    /// A vector of length 1 for each text.
    fn embed(&self, texts: &[String]) -> Result<Vec<Vec<f32>>, String>;

    /// What `make` gives, or gave in an earlier run for the same key.
    fn kept(&self, key: &str, make: &dyn Fn() -> Result<Vec<f32>, String>) -> Result<Vec<f32>, String>;
}

pub struct Likeness {
    embedder: Box<dyn Embedder>,
    terms: Terms,
    acts: Vec<Act>,
    /// Each with the index of its act.
    examples: Vec<(usize, Point)>,
    /// For each act, a weight for each example.
    weights: Vec<f32>,
}

struct Point {
    vector: Vec<f32>,
    terms: Weighted,
    form: Form,
}

/// How well some words stand for one act.
pub(crate) struct Fit<'a> {
    pub act: &'a Act,
    /// From 0 to 1. The fits of all acts add up to about 1, or to less for words that are like no example.
    pub share: f32,
    /// The form of the act's nearest example.
    pub form: Form,
}

impl Likeness {
    pub fn learn(scenario: Arc<Scenario>, embedder: Box<dyn Embedder>) -> Result<Self, String> {
        let groups = examples::of(&Lexicon::new(scenario));
        let terms = Terms::count(groups.iter().flat_map(|(_, gists)| gists));
        let mut examples = Vec::new();
        // Each act's vectors are kept apart, so that an edit costs only its own.
        for (index, (_, gists)) in groups.iter().enumerate() {
            let texts: Vec<String> = gists.iter().map(|gist| gist.text.clone()).collect();
            let vectors = embedder.kept(&texts.join("\n"), &|| Ok(embedder.embed(&texts)?.concat()))?;
            let points = vectors.chunks((vectors.len() / gists.len()).max(1)).zip(gists);
            examples.extend(points.map(|(vector, gist)| (index, Point::new(vector.to_vec(), gist, &terms))));
        }
        let weights = embedder.kept(&format!("{MEANING_SHARE} {FLOOR} {ACROSS_FORMS} {RIDGE} {groups:?}"), &|| {
            let classes: Vec<usize> = examples.iter().map(|(act, _)| *act).collect();
            Ok(ridge::weights(&classes, groups.len(), RIDGE, |a, b| examples[a].1.likeness(&examples[b].1)))
        })?;
        Ok(Self { embedder, terms, acts: groups.into_iter().map(|(act, _)| act).collect(), examples, weights })
    }

    /// For each gist, the fit of every act. If the model fails there are none, and the grammar carries on alone.
    pub(crate) fn fits(&self, gists: &[&Gist]) -> Option<Vec<Vec<Fit<'_>>>> {
        let texts: Vec<String> = gists.iter().map(|gist| gist.text.clone()).collect();
        let points = self.embedder.embed(&texts).ok()?.into_iter().zip(gists);
        Some(points.map(|(vector, gist)| self.fit(&Point::new(vector, gist, &self.terms))).collect())
    }

    fn fit(&self, point: &Point) -> Vec<Fit<'_>> {
        let likenesses: Vec<f32> = self.examples.iter().map(|(_, example)| example.likeness(point)).collect();
        let mut nearest = vec![(0.0, Form::Command); self.acts.len()];
        for ((act, example), &likeness) in self.examples.iter().zip(&likenesses) {
            if likeness > nearest[*act].0 {
                nearest[*act] = (likeness, example.form);
            }
        }
        let shares = self.weights.chunks(likenesses.len().max(1)).map(|weights| ridge::dot(weights, &likenesses));
        let acts = self.acts.iter().zip(shares).zip(nearest);
        acts.map(|((act, share), (_, form))| Fit { act, share: share.clamp(0.0, 1.0), form }).collect()
    }
}

impl Point {
    fn new(vector: Vec<f32>, gist: &Gist, terms: &Terms) -> Self {
        Self { vector, terms: terms.weigh(gist), form: gist.form }
    }

    fn likeness(&self, other: &Self) -> f32 {
        let meaning = ridge::dot(&self.vector, &other.vector);
        let both = MEANING_SHARE * meaning + (1.0 - MEANING_SHARE) * self.terms.overlap(&other.terms);
        let both = FLOOR + (1.0 - FLOOR) * both;
        // Squaring lets near examples count for much more than distant ones.
        both * both * if self.form == other.form { 1.0 } else { ACROSS_FORMS }
    }
}
