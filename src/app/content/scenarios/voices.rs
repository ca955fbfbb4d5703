//! What the voices and the scenario need from each other.

use language::{SpokenClause, spoken_clauses};
use protocol::ClauseKind;
use scenario::{Scenario, Template};
use speech::{RecordedLine, RecordedSound, Voices};
use textfile::{Diagnostic, Diagnostics};

use crate::content::Folder;

/// Reads each recorded line's file, and tells the scenario which lines must not be cut into clauses.
pub fn load_recordings(voices: &mut Voices, scenario: &mut Scenario, folder: &Folder) -> Diagnostics {
    let mut faults = Diagnostics::default();
    for line in voices.recorded_lines().to_vec() {
        match load(&line, voices, scenario, folder) {
            Ok(()) => scenario.recorded_lines.entry(line.voice).or_default().push(line.text),
            Err(cause) => faults.push(line.fault(cause)),
        }
    }
    faults
}

fn load(line: &RecordedLine, voices: &mut Voices, scenario: &Scenario, folder: &Folder) -> Result<(), String> {
    let clause = SpokenClause::whole(&line.text, &scenario.pronunciations);
    let parts = spoken_clauses(&line.text, &scenario.pronunciations, &[], false);
    if !line.text.contains(char::is_alphanumeric) || line.text.contains(['{', '|']) {
        return Err("write the words just as they are said, with no blanks or choices".into());
    }
    if clause.kind == ClauseKind::English && parts.iter().any(|part| part.kind != ClauseKind::English) {
        return Err("what is in brackets needs a recording of its own".into());
    }
    if clause.spoken.chars().count() > speech::MOST_CLAUSE_CHARACTERS {
        return Err(format!("a recorded line has at most {} characters", speech::MOST_CLAUSE_CHARACTERS));
    }
    let audio = folder.bytes(&line.file).and_then(|bytes| audio_io::decode(bytes).map_err(|cause| cause.to_string()));
    let sound = audio.and_then(|audio| RecordedSound::new(&audio.samples, audio.sample_rate));
    voices.record(&line.voice, &clause.kind, &clause.spoken, sound.map_err(|cause| format!("`{}` {cause}", line.file))?)
}

/// IPA that cannot be said, and languages that espeak-ng does not know.
pub fn unspeakable(scenario: &Scenario) -> Vec<Diagnostic> {
    let (mut faults, mut asked) = (Vec::new(), Vec::new());
    let is_at_fault = |aloud| Some((aloud, speech::pronunciation_fault(aloud)?));
    let mut bad_ipa: Vec<_> = scenario.pronunciations.values().map(String::as_str).filter_map(is_at_fault).collect();
    for (_, file) in &scenario.files {
        for (number, line) in (1..).zip(file.text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#')) {
            let is_here = |(aloud, _): &mut (&str, String)| line.contains('=') && line.contains(*aloud);
            faults.extend(bad_ipa.extract_if(.., is_here).map(|(_, cause)| file.error_on_line(number, cause)));
            for (code, _) in line.split('[').skip(1).filter_map(Template::foreign_passage) {
                if !asked.contains(&code) {
                    asked.push(code);
                    faults.extend(speech::language_fault(code).map(|cause| file.error_on_line(number, cause)));
                }
            }
        }
    }
    // One that is written with escapes is not found in any line.
    let main = &scenario.files[0].1.name;
    faults.extend(
        bad_ipa.into_iter().map(|(aloud, cause)| Diagnostic::of_file(main, format!("in \"{aloud}\", {cause}"))),
    );
    faults
}
