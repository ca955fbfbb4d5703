//! Puts a draft into the base venue's text, and saves it with the files that it needs.

mod tables;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use textfile::{Diagnostic, Diagnostics, TextFile};
use venue::Venue;
use venue::edit::{Value, set_all};

use crate::draft::Draft;
use crate::{Base, Fault, files};

pub struct Imported {
    pub venue: Venue,
    /// All that was left out or assumed. The venue's text ends with them too.
    pub notes: Vec<String>,
    text: String,
    out: PathBuf,
    folder: Folder,
}

/// The folder beside the venue, for its meshes and maps.
struct Folder {
    name: String,
    files: Vec<(String, Vec<u8>)>,
}

impl Folder {
    /// Gives the path for the venue. Its number keeps it apart from the rest.
    fn add(&mut self, name: &str, bytes: Vec<u8>) -> String {
        let plain: String =
            name.chars().map(|letter| if letter.is_alphanumeric() || letter == '.' { letter } else { '-' }).collect();
        let ending = plain.char_indices().nth_back(60).map_or(0, |(start, _)| start);
        let path = format!("{}/{}-{}", self.name, self.files.len() + 1, &plain[ending..]);
        self.files.push((path.clone(), bytes));
        path
    }
}

pub(crate) fn compose(mut draft: Draft, from: &str, base: Base, out: &Path, adds: bool) -> Result<Imported, Fault> {
    let name = out.file_stem().unwrap_or_default().to_string_lossy();
    let mut folder = Folder { name: format!("{name}-files"), files: Vec::new() };
    let mut changes = vec![
        ("name".into(), Some(Value::from(&*name))),
        ("description".into(), Some(format!("Imported from {from}").into())),
    ];
    let (has_outputs, has_loudspeakers) = (!draft.outputs.is_empty(), !draft.loudspeakers.is_empty());
    if has_loudspeakers {
        if base.venue.sound.layout != venue::Layout::Headphones {
            draft
                .notes
                .push("the base's loudspeakers are replaced, and its calibration and headphones are left out".into());
        }
        changes.extend(["sound.headphones", "sound.calibration-db"].map(|key| (key.into(), None)));
        changes.push(("sound.loudspeakers".into(), Some(tables::loudspeakers(&draft.loudspeakers)?)));
    }
    if has_outputs && !adds {
        let keys = ["view", "cylinder", "wall", "projector", "spanning", "even-light", "headset"];
        changes.extend(keys.map(|key| (key.into(), None)));
    }
    if !is_same_folder(&base.venue.folder, out.parent().unwrap_or(out)) {
        for (key, path) in named_files(base.venue, !has_outputs || adds, !has_loudspeakers) {
            let bytes = files::read(&base.venue.folder.join(&path))
                .map_err(|fault| fault.inside(&path.display().to_string()))?;
            changes
                .push((key, Some(folder.add(&path.file_name().unwrap_or_default().to_string_lossy(), bytes).into())));
        }
    }
    let mut text = set_all(base.file, changes).map_err(unusable)?.text;
    let kept = Venue::parse(&TextFile::new("", &text)).map_err(unusable)?;
    text += &tables::outputs(draft.outputs, draft.corners, &kept, &mut folder);

    let mut notes = Vec::new();
    for note in draft.notes.iter().map(|note| note.replace(char::is_control, " ")) {
        notes.extend((!notes.contains(&note)).then_some(note));
    }
    if !notes.is_empty() {
        text += "\n# Notes from the import:\n";
        text.extend(notes.iter().map(|note| format!("# - {note}\n")));
    }
    let mut venue = Venue::parse(&TextFile::new("", &text)).map_err(unusable)?;
    venue.folder = out.parent().unwrap_or(out).to_owned();
    Ok(Imported { venue, notes, text, out: out.to_owned(), folder })
}

/// The venue was never written, so a fault is shown by its text and not its line.
fn unusable(faults: Diagnostics) -> Fault {
    let causes: Vec<_> =
        faults.0.iter().take(5).map(|fault| format!("\n    {}: {}", fault.cause, fault.excerpt)).collect();
    format!("it cannot be made into a venue:{}", causes.concat()).into()
}

fn is_same_folder(first: &Path, second: &Path) -> bool {
    let [first, second] = [first, second].map(|folder| folder.join(".").canonicalize().ok());
    first.is_some() && first == second
}

/// The keys of the base that name a file, each with its path.
fn named_files(base: &Venue, of_projectors: bool, of_sound: bool) -> Vec<(String, PathBuf)> {
    let mut named = Vec::new();
    for (index, files) in base.projectors.iter().map(|projector| &projector.files).enumerate().filter(|_| of_projectors)
    {
        let [alpha, beta] = [&files.alpha_map, &files.beta_map].map(|map| map.as_ref().map(|map| &map.name));
        for (key, name) in [("mesh", files.mesh.as_ref()), ("alpha-map", alpha), ("beta-map", beta)] {
            named.extend(name.map(|name| (format!("projector.{index}.{key}"), name.into())));
        }
    }
    let sofa = base.sound.headphones.as_ref().and_then(|headphones| headphones.sofa.clone());
    named.extend(sofa.filter(|_| of_sound).map(|path| ("sound.headphones.sofa".into(), path)));
    named
}

impl Imported {
    /// It overwrites nothing, and leaves nothing behind if it fails.
    pub fn save(&self) -> Result<(), Diagnostic> {
        let folder = self.venue.folder.join(&self.folder.name);
        let fault = |path: &Path, cause: std::io::Error| match cause.kind() {
            ErrorKind::AlreadyExists => {
                Diagnostic::of_file(path.display().to_string(), "exists already, and is not overwritten")
            }
            _ => Diagnostic::of_file(path.display().to_string(), format!("cannot be written: {cause}")),
        };
        let mut file = std::fs::File::create_new(&self.out).map_err(|cause| fault(&self.out, cause))?;
        let save_files = || {
            std::fs::create_dir(&folder)?;
            let written = self
                .folder
                .files
                .iter()
                .try_for_each(|(path, bytes)| std::fs::write(self.venue.folder.join(path), bytes));
            written.inspect_err(|_| _ = std::fs::remove_dir_all(&folder))
        };
        file.write_all(self.text.as_bytes())
            .map_err(|cause| fault(&self.out, cause))
            .and_then(|()| {
                if self.folder.files.is_empty() { Ok(()) } else { save_files().map_err(|cause| fault(&folder, cause)) }
            })
            .inspect_err(|_| _ = std::fs::remove_file(&self.out))
    }
}
