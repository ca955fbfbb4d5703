//! Each takes any bytes, and may refuse them, but must not panic, hang or fill the memory.
//! The end-to-end tests compile this file too, and give each target what is in `fuzz/cases`.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use language::{Lexicon, spoken_clauses};
use protocol::{ClauseId, Time};
use runner::{Exercise, Runner, Script, Step, Surroundings};
use scenario::{LoadOptions, MAIN_FILE, Scenario};
use textfile::{Diagnostic, Salvage, TextFile};
use venue::{Mesh, Venue};

/// It is also given a folder of its own, for readers that take a path.
pub type Target = fn(&[u8], &Path);

pub const ALL: [(&str, Target); 11] = [
    ("scenario", scenario),
    ("expression", expression),
    ("words", words),
    ("script", script),
    ("objectives", objectives),
    ("venue", venue),
    ("import", import),
    ("mesh", mesh),
    ("bml", bml),
    ("recording", recording),
    ("messages", messages),
];

const SMALL_SCENARIO: &str = include_str!("../cases/scenario/small.toml");

static STARTER: LazyLock<Arc<Scenario>> = LazyLock::new(|| {
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR"));
    let root = manifest.ancestors().find(|folder| folder.join("starter").is_dir()).expect("it is in the repository");
    let folder = |path: &str| root.join(if path.starts_with(scenario::LIBRARY) { "scenarios" } else { "starter" });
    let read = |path: &str| TextFile::read(&folder(path).join(path));
    Arc::new(Scenario::load(&read, &LoadOptions::default()).expect("the starter loads"))
});

fn text(bytes: &[u8]) -> TextFile {
    TextFile::new("given", &String::from_utf8_lossy(bytes))
}

/// Without the library, which would take most of the time. So it always lacks the stock phrases.
fn draft(file: &TextFile) -> Option<(Scenario, Salvage)> {
    let read =
        |path: &str| if path == MAIN_FILE { Ok(file.clone()) } else { Err(Diagnostic::of_file(path, "is lost")) };
    let mut known = Salvage::default();
    let scenario = Scenario::draft(&read, &LoadOptions::default(), &mut known);
    assert!(scenario.is_some() || !known.faults.0.is_empty(), "it was refused with no cause");
    Some((scenario?, known))
}

/// As `check` does.
fn scenario(bytes: &[u8], _: &Path) {
    let Ok(file) = TextFile::from_bytes("given", bytes) else { return };
    if let Some((scenario, known)) = draft(&file) {
        scenario.examine(&known);
    }
}

/// The first line names a key, and the second is its condition, step, phrase or wording. The rest is said to it.
fn expression(bytes: &[u8], _: &Path) {
    let given = text(bytes).text;
    let mut lines = given.splitn(3, '\n');
    let section = match lines.next() {
        Some("when") => "[ending.given]\nheadline = \"Over\"\nwhen",
        Some("steps") => "[task.given]\nsteps",
        Some("phrases") => "[task.given]\nphrases",
        Some("done") => "[task.given]\ndone",
        Some("names") => "[thing.given]\nat = [1, 1]\nnames",
        _ => return,
    };
    let written = serde_json::Value::from(lines.next().unwrap_or_default());
    let Some((scenario, known)) = draft(&TextFile::new("given", &format!("{SMALL_SCENARIO}\n{section} = {written}")))
    else {
        return;
    };
    if known.faults.0.iter().all(|fault| fault.excerpt == "[scenario]") {
        Lexicon::new(Arc::new(scenario)).read(lines.next().unwrap_or_default(), None);
    }
}

/// What a trainee types, and what an instructor has a character say.
fn words(bytes: &[u8], _: &Path) {
    static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| Lexicon::new(Arc::clone(&STARTER)));
    let given = String::from_utf8_lossy(bytes);
    LEXICON.read(&given, None);
    for clause in spoken_clauses(&language::tidy(&given), &STARTER.pronunciations, &[], false) {
        clause.estimate_timing();
    }
}

fn script(bytes: &[u8], _: &Path) {
    struct StepsLeft(u32);
    impl Surroundings for StepsLeft {
        fn stepped(&mut self, _: &Step, _: &Exercise) -> Result<(), String> {
            self.0 = self.0.checked_sub(1).ok_or("that is long enough")?;
            Ok(())
        }
    }
    if let Ok(script) = Script::parse(text(bytes), &STARTER) {
        _ = script.play(&mut Runner::new(Arc::clone(&STARTER), 1), &mut StepsLeft(50));
    }
}

fn objectives(bytes: &[u8], _: &Path) {
    let vocabulary = debrief::Vocabulary {
        tasks: STARTER.tasks.ids().into(),
        facts: STARTER.facts.iter().map(|(key, fact)| (STARTER.facts.id(key).clone(), fact.values.clone())).collect(),
        people: STARTER.entities.ids().into(),
        cues: STARTER.cues.ids().into(),
        endings: STARTER.endings.iter().map(|ending| ending.id.clone()).collect(),
        acts: STARTER.acts.clone(),
        questions: STARTER.questions.ids().into(),
        emotions: vec!["fear".into()],
        variants: Vec::new(),
    };
    _ = debrief::Objectives::parse(&text(bytes), &vocabulary);
}

fn venue(bytes: &[u8], _: &Path) {
    if let Ok(venue) = Venue::parse(&text(bytes)) {
        venue.outputs();
        venue.sound.layout.channels();
    }
}

/// MPCDI, SGCT, PFM, Bourke, OBJ, EAR and IEM, which are told apart by what the file holds. Nothing is saved.
fn import(bytes: &[u8], scratch: &Path) {
    // A calibration names other files, and one that is made up must not lead out of the folder.
    let named = String::from_utf8_lossy(bytes).replace("</", "").replace("/>", "");
    let may_name_files = !bytes.starts_with(b"PF\n") && !bytes.starts_with(b"PK");
    if may_name_files && named.contains(['<', '{', ':']) && named.contains(['/', '\\', '&']) {
        return;
    }
    let (file, path) = (TextFile::new("base.toml", "name = \"base\""), scratch.join("given"));
    let venue = Venue::parse(&file).expect("the base is sound");
    std::fs::write(&path, bytes).expect("the folder can be written");
    let base = venue_import::Base { file: &file, venue: &venue };
    _ = venue_import::import(&path, base, &scratch.join("room.toml"), &Default::default());
}

fn mesh(bytes: &[u8], _: &Path) {
    if let Ok(mesh) = Mesh::from_obj(&text(bytes)) {
        assert!(mesh.triangles.iter().flatten().all(|&node| (node as usize) < mesh.nodes.len()));
        mesh.to_obj();
    }
}

/// Blocks are parted by a form feed, and arrive a second apart.
fn bml(bytes: &[u8], _: &Path) {
    let mut realizer = bml::Realizer::default();
    for (second, block) in (0..).zip(String::from_utf8_lossy(bytes).split('\u{c}')) {
        realizer.submit(block, f64::from(second), &bml::Typical).block.map(|block| block.to_solved_bml());
    }
    realizer.take_feedback(f64::INFINITY);
}

fn recording(bytes: &[u8], scratch: &Path) {
    let path = scratch.join("given.mcap");
    std::fs::write(&path, bytes).expect("the folder can be written");
    let Ok(recording) = recording::Recording::open(&path) else { return };
    for share in [0.0, 0.45, 0.8, 1.0, 0.3] {
        let t = Time::from_seconds(share * recording.duration().seconds());
        recording.snapshot_at(t);
        recording.mind_at(&recording.header().trainee, t);
    }
    _ = (recording.clause(ClauseId(3)), recording.utterance(0), recording.utterances().count());
}

/// A recording's messages as text, since few changes to a file get past its checksums.
fn messages(bytes: &[u8], scratch: &Path) {
    recording(&super::mcap::of_lines(&String::from_utf8_lossy(bytes)), scratch);
}
