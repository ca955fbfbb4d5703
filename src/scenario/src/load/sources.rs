//! Reads the main file and those that it includes.

use textfile::{Diagnostic, Salvage, TextFile};

use super::limits::{MOST_INCLUDES, check_written};
use super::{LIBRARY, MAIN_FILE};
use crate::raw;

const FORMAT: u32 = 1;

pub type Read<'a> = &'a dyn Fn(&str) -> Result<TextFile, Diagnostic>;

pub struct Source {
    pub path: String,
    pub file: TextFile,
    pub raw: raw::File,
}

/// The main file is first. Whenever it gives nothing, it has noted a fault.
pub fn read_all(read: Read, known: &mut Salvage) -> Option<Vec<Source>> {
    let file = read(MAIN_FILE).map_err(|fault| known.lose_file(fault)).ok()?;
    let main = Source { path: MAIN_FILE.into(), raw: known.parse(&file)?, file };
    let Some(header) = main.raw.scenario.as_ref().map(textfile::Spanned::get_ref) else {
        if known.faults.0.iter().all(|fault| fault.file != main.file.name) {
            known.faults.push(main.file.error_on_line(1, "there is no [scenario] section"));
        }
        return None;
    };
    if let Some(format) = header.format.as_ref().filter(|format| *format.get_ref() != FORMAT) {
        let cause = format!("this version reads format {FORMAT}, not {}", format.get_ref());
        known.faults.push(main.file.error_at(format.span(), cause));
        return None;
    }
    // With the list itself at fault, every name in the other files would seem unknown.
    if header.include.0.is_empty() && known.is_in_doubt("include") {
        return None;
    }
    if let Some(extra) = header.include.0.get(MOST_INCLUDES) {
        let cause = format!("{} files are included, and the limit is {MOST_INCLUDES}", header.include.0.len());
        known.lose_file(main.file.error_at(extra.span(), cause));
        return None;
    }
    let mut sources: Vec<Source> = Vec::new();
    let is_within_limits = |sources: &[Source], known: &mut Salvage| {
        let last = &sources.last().unwrap_or(&main).file;
        check_written(&main, sources).map_err(|cause| known.lose_file(Diagnostic::of_file(&last.name, cause))).ok()
    };
    is_within_limits(&sources, known)?;
    for include in &header.include.0 {
        let path = include.get_ref().replace('\\', "/");
        let fault = |cause: &str| main.file.error_at(include.span(), format!("`{path}` {cause}"));
        if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
            known.lose_file(fault("is outside the scenario's folder"));
        } else if path == MAIN_FILE || sources.iter().any(|source| source.path == path) {
            known.faults.push(fault("is included twice"));
        } else {
            match read(&path) {
                Ok(file) => sources.extend(known.parse(&file).map(|raw| Source { path, raw, file })),
                Err(error) => known.lose_file(fault(&error.cause)),
            }
        }
        is_within_limits(&sources, known)?;
        if known.faults.is_full() {
            return None;
        }
    }
    for (source, header) in sources.iter().filter_map(|source| Some((source, source.raw.scenario.as_ref()?))) {
        known.faults.push(source.file.error_at(header.span(), format!("[scenario] belongs in {MAIN_FILE}")));
    }
    let has_grammar = sources.iter().chain([&main]).any(|source| source.raw.act.contains_key("repeat"));
    let needs_it = sources.iter().any(|source| source.path.starts_with(LIBRARY) && !source.raw.game.is_empty());
    if let Some(span) = header.include.span().filter(|_| needs_it && !has_grammar && !known.is_in_doubt("repeat")) {
        let cause = "the library's games need its acts; add \"common/english.toml\" to `include`";
        known.lose_file(main.file.error_at(span, cause));
    }
    sources.insert(0, main);
    Some(sources)
}

/// Whether one of these faults lies between this place and the next heading, or on its line if it is no heading.
pub fn holds_a_fault(file: &TextFile, place: &Diagnostic, known: &Salvage) -> bool {
    let (first, is_heading) = (place.line.unwrap_or(1), place.excerpt.starts_with('['));
    let section = file.text.lines().skip(first).take_while(|line| is_heading && !line.starts_with('['));
    let lines = Some(first)..=Some(first + section.count());
    known.faults.0.iter().any(|fault| fault.file == place.file && lines.contains(&fault.line))
}
