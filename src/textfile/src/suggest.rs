/// Comparing two names takes time and memory as the product of their lengths.
const LONGEST_COMPARED: usize = 100;

/// The known name that this one is most likely a slip for.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let length = name.chars().take(LONGEST_COMPARED + 1).count();
    let (name, most_slips) = (name.to_lowercase(), (length / 3).max(1));
    known
        .into_iter()
        .filter(|candidate| length <= LONGEST_COMPARED && candidate.chars().count().abs_diff(length) <= most_slips)
        .map(|candidate| (strsim::damerau_levenshtein(&name, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= most_slips)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Words the fault of a name that is not among the known ones, such as "unknown task `x`; did you mean `y`?".
pub fn unknown_name<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    match did_you_mean(name, known.iter().copied()) {
        Some(meant) => format!("unknown {what} `{name}`; did you mean `{meant}`?"),
        None if known.is_empty() || known.len() > MOST_LISTED || known.iter().any(|it| it.len() > LONGEST_COMPARED) => {
            let is_akin = |known: &&&str| name.len() >= 3 && known.contains(name);
            match known.iter().filter(is_akin).min_by_key(|known| known.len()) {
                Some(longer) => format!("unknown {what} `{name}`; did you mean `{longer}`?"),
                None => format!("unknown {what} `{name}`"),
            }
        }
        None => format!("unknown {what} `{name}`; expected one of: {}", known.join(", ")),
    }
}
