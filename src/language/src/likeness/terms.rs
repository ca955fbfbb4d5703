//! The words that two texts share, with rare words counting most. This carries jargon that the model does not know.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::clause::Gist;

pub struct Terms {
    /// For each term, its number and how many examples have it.
    known: BTreeMap<String, (u32, u32)>,
    examples: u32,
}

/// Numbers of terms, in order, with their weights.
pub struct Weighted(Vec<(u32, f32)>);

impl Terms {
    pub fn count<'a>(examples: impl Iterator<Item = &'a Gist>) -> Self {
        let mut terms = Self { known: BTreeMap::new(), examples: 0 };
        for gist in examples {
            terms.examples += 1;
            for term in &gist.terms {
                let next = terms.known.len() as u32;
                terms.known.entry(term.clone()).or_insert((next, 0)).1 += 1;
            }
        }
        terms
    }

    /// A term that no example has makes the others count for less.
    pub fn weigh(&self, gist: &Gist) -> Weighted {
        let (mut weighted, mut square_sum) = (Vec::new(), 0.0);
        for term in &gist.terms {
            let known = self.known.get(term);
            let rarity = 1 + (self.examples / known.map_or(1, |(_, count)| *count)).max(1).ilog2();
            let weight = rarity as f32 * if term.contains(' ') { 0.4 } else { 1.0 };
            square_sum += weight * weight;
            weighted.extend(known.map(|(number, _)| (*number, weight)));
        }
        weighted.sort_by_key(|(number, _)| *number);
        Weighted(weighted.into_iter().map(|(number, weight)| (number, weight / square_sum.sqrt())).collect())
    }
}

impl Weighted {
    /// From 0 to 1.
    pub fn overlap(&self, other: &Self) -> f32 {
        let (mut mine, mut theirs, mut sum) = (0, 0, 0.0);
        while let (Some(a), Some(b)) = (self.0.get(mine), other.0.get(theirs)) {
            match a.0.cmp(&b.0) {
                Ordering::Less => mine += 1,
                Ordering::Greater => theirs += 1,
                Ordering::Equal => (mine, theirs, sum) = (mine + 1, theirs + 1, sum + a.1 * b.1),
            }
        }
        sum
    }
}
