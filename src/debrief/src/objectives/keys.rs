//! Which keys each kind of objective takes.

use std::ops::Range;

use textfile::Spanned;

use super::file::{Kind, Objective, Text, Texts};

/// A key that would be ignored is a fault, as is one that the kind cannot do without, and an aim that nobody can reach.
pub fn faults_in_keys(id: &Text, typed: &Objective, is_judged: bool) -> Vec<(Range<usize>, String)> {
    let (kind, needed, allowed): (_, &[&str], &[&str]) = match typed.kind {
        Kind::Time if is_judged => ("time", &["to"], &["before", "hastened-by", "within"]),
        Kind::Time => ("time", &["to"], &["before"]),
        // A variant cannot turn what is to be avoided into what is to be done.
        Kind::Count if typed.variant.values().any(|terms| terms.at_least.is_some()) && typed.at_least.is_none() => {
            return vec![(id.span(), "a variant changes `at-least`, so the objective needs its own".into())];
        }
        Kind::Count => ("count", &["of"], &["at-least", "at-most"]),
        Kind::Checklist => ("checklist", &["of"], &["at-least"]),
        Kind::Points => ("points", &[], &["ahead-of", "at-least"]),
        Kind::Allies => ("allies", &[], &["who", "at-least", "at-most"]),
        Kind::UnansweredCalls => ("unanswered-calls", &[], &["who", "at-most"]),
        Kind::OverruledAdvice => ("overruled-advice", &[], &["who", "at-most"]),
        Kind::BrokenPromises => ("broken-promises", &["made", "kept"], &["before", "hastened-by", "within", "at-most"]),
    };
    let mut given = vec![
        ("to", span(&typed.to)),
        ("before", span(&typed.before)),
        ("hastened-by", span(&typed.hastened_by)),
        ("of", span(&typed.of)),
        ("who", span(&typed.who)),
        ("ahead-of", span(&typed.ahead_of)),
        ("made", span(&typed.made)),
        ("kept", span(&typed.kept)),
        ("essential", span(&typed.essential)),
        ("within", span(&typed.within)),
        ("at-most", span(&typed.at_most)),
        ("at-least", span(&typed.at_least)),
    ];
    for terms in typed.variant.values() {
        given.extend([("essential", span(&terms.essential)), ("within", span(&terms.within))]);
        given.extend([("at-most", span(&terms.at_most)), ("at-least", span(&terms.at_least))]);
    }
    let fault = |(key, span): (&str, Option<Range<usize>>)| match span {
        None if needed.contains(&key) => Some((id.span(), format!("the kind `{kind}` needs `{key}`"))),
        Some(span) if !is_judged && ["essential", "at-most", "at-least"].contains(&key) => {
            Some((span, format!("a measure is not judged, so it has no `{key}`; make it an objective")))
        }
        Some(span) if key != "essential" && !needed.contains(&key) && !allowed.contains(&key) => {
            let what = if is_judged { "an objective" } else { "a measure" };
            Some((span, format!("{what} of the kind `{kind}` has no `{key}`")))
        }
        _ => None,
    };
    given.into_iter().filter_map(fault).chain(aims_out_of_reach(typed)).collect()
}

fn aims_out_of_reach(typed: &Objective) -> Vec<(Range<usize>, String)> {
    let items = typed.of.as_ref().filter(|_| typed.kind == Kind::Checklist).map(|of| Texts::each(of).len() as u32);
    let of_variants = typed.variant.values().map(|terms| (&terms.at_least, &terms.at_most));
    let fault = |(least, most): (&Option<Spanned<u32>>, &Option<Spanned<u32>>)| {
        let at = span(least).or(span(most))?;
        let least = *least.as_ref().or(typed.at_least.as_ref())?.get_ref();
        let most = items.or(most.as_ref().or(typed.at_most.as_ref()).map(|it| *it.get_ref()))?;
        (least > most).then(|| (at, format!("nobody can reach {least}, where {most} is the most")))
    };
    [(&typed.at_least, &typed.at_most)].into_iter().chain(of_variants).filter_map(fault).collect()
}

fn span<T>(typed: &Option<Spanned<T>>) -> Option<Range<usize>> {
    typed.as_ref().map(Spanned::span)
}
