//! Whom or what an act is about, as in "leave her alone" or "you can have the lamp".

use scenario::Atom;

use super::{Candidate, Clause};
use crate::acts;

impl Clause<'_> {
    /// It is done last, so that an act that was found by its examples gets a subject too.
    pub(super) fn name_subjects(&self, found: &mut [Candidate]) {
        let matcher = self.matcher();
        for Candidate { act, .. } in found.iter_mut().filter(|it| it.act.topic.is_none()) {
            let patterns = self.lexicon.acts.iter().filter(|(name, _)| *name == act.act).flat_map(|(_, its)| its);
            let mut atoms = patterns.flat_map(|it| &it.0).flat_map(|element| &element.choices).flatten();
            let Some(atom) = atoms.find(|atom| matches!(atom, Atom::Someone | Atom::Something)) else { continue };
            let free = (0..self.tokens.len()).filter(|&at| !self.called[at]);
            let subjects: Vec<_> = free.filter_map(|at| Some(matcher.subject_at(atom, at)?.0)).collect();
            let named = subjects.iter().find(|id| ![acts::HE, acts::SHE].contains(&id.as_str()));
            act.slots.extend(named.or(subjects.first()).map(|id| (acts::ABOUT.into(), vec![id.clone()])));
        }
    }
}
