/// The known name that this one is most likely a slip for.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    known
        .into_iter()
        .map(|candidate| (strsim::damerau_levenshtein(&name, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= (name.chars().count() / 3).max(1))
        .min()
        .map(|(_, candidate)| candidate)
}

/// Words the fault of a name that is not among the known ones, such as "unknown task `x`; did you mean `y`?".
pub fn unknown_name<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 40;
    let known: Vec<&str> = known.into_iter().collect();
    match did_you_mean(name, known.iter().copied()) {
        Some(meant) => format!("unknown {what} `{name}`; did you mean `{meant}`?"),
        None if known.is_empty() || known.len() > MOST_LISTED => {
            let is_akin = |known: &&&str| name.len() >= 3 && known.contains(name);
            match known.iter().filter(is_akin).min_by_key(|known| known.len()) {
                Some(longer) => format!("unknown {what} `{name}`; did you mean `{longer}`?"),
                None => format!("unknown {what} `{name}`"),
            }
        }
        None => format!("unknown {what} `{name}`; expected one of: {}", known.join(", ")),
    }
}
