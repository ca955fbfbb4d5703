//! Other programs' projector calibrations and loudspeaker layouts, as venues.
//!
//! Whatever a file holds that is not used is named in a note. An address in a file is never connected to.

mod bare_mesh;
mod bourke;
mod documents;
mod draft;
mod fields;
mod files;
mod loudspeakers;
mod mpcdi;
mod options;
mod pfm;
mod sgct;
mod writing;

use std::path::Path;

use serde_json::Value;
use textfile::{Diagnostic, TextFile};
use venue::{Mesh, Venue};

use draft::Draft;
use fields::Fields;
use files::Source;
pub use options::{Options, PfmRows, PfmV, PfmValues};
pub use writing::Imported;

/// The venue that gives all that the imported file does not.
#[derive(Clone, Copy)]
pub struct Base<'a> {
    pub file: &'a TextFile,
    pub venue: &'a Venue,
}

/// The cause of a refusal, and its line if it has one.
#[derive(Debug)]
struct Fault(String, Option<usize>);

impl<T: Into<String>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self(cause.into(), None)
    }
}

impl Fault {
    /// For a fault in a file that the imported one names.
    fn inside(self, name: &str) -> Self {
        let line = self.1.map(|line| format!(":{line}")).unwrap_or_default();
        format!("{name}{line}: {}", self.0).into()
    }
}

/// Tells the format by what the file holds. Nothing is written until [`Imported::save`].
pub fn import(path: &Path, base: Base, out: &Path, options: &Options) -> Result<Imported, Diagnostic> {
    let from = path.file_name().unwrap_or_default().to_string_lossy();
    read(path, options)
        .and_then(|draft| writing::compose(draft, &from, base, out, options.adds))
        .map_err(|Fault(cause, line)| Diagnostic { line, ..Diagnostic::of_file(path.display().to_string(), cause) })
}

fn read(path: &Path, options: &Options) -> Result<Draft, Fault> {
    let bytes = files::read(path)?;
    let mut beside = Source::Folder(path.parent().unwrap_or(path).to_owned());
    if bytes.starts_with(b"PK") {
        return mpcdi::read_zip(bytes, options);
    }
    if pfm::is_pfm(&bytes) {
        let mut draft = Draft::default();
        let mesh = pfm::Pfm::parse(&bytes)?.mesh(options, PfmV::Up, &mut draft.notes)?;
        return bare_mesh::read(draft, mesh, bare_mesh::Kind::Pfm, options);
    }
    let file = files::text(&bytes)?;
    let text = file.text.trim_start();
    if text.starts_with('<') {
        mpcdi::read(&file, &mut beside, options)
    } else if text.starts_with(['{', '[']) {
        read_document(&documents::json(&file)?, &mut beside, options)
    } else if text.lines().any(|line| line.split_whitespace().next() == Some("v")) {
        let mesh = Mesh::from_obj(&file).map_err(|fault| fault.cause)?;
        bare_mesh::read(
            Draft { notes: bare_mesh::unused_in_obj(&file), ..Draft::default() },
            mesh,
            bare_mesh::Kind::Obj,
            options,
        )
    } else if bourke::is_bourke(&file) {
        let mut draft = Draft::default();
        let aspect = options.size.map(|[width, height]| width as f32 / height as f32);
        let (mesh, aspect) = bourke::read(&file, aspect, &mut draft.notes)?;
        bare_mesh::read(draft, mesh, bare_mesh::Kind::Bourke { aspect }, options)
    } else {
        read_document(&documents::yaml(&file)?, &mut beside, options)
    }
}

fn read_document(document: &Value, beside: &mut Source, options: &Options) -> Result<Draft, Fault> {
    let root = Fields::new(document);
    let mut draft = if root.has("nodes") {
        sgct::read(&root, beside, options)?
    } else if root.has("LoudspeakerLayout") {
        loudspeakers::read_iem(&root)?
    } else if root.has("speakers") {
        loudspeakers::read_ear(&root)?
    } else if root.has("$schema") {
        return Err("this is a JSON Schema, which describes a format and not a room".into());
    } else if document[0].get("channels").is_some() {
        return Err("this is a table of reference layouts; import one room's file, which lists its `speakers`".into());
    } else {
        return Err("this is not MPCDI, SGCT JSON, a Bourke, PFM or OBJ mesh, EAR YAML or an IEM layout".into());
    };
    draft.notes.extend(root.unused());
    draft.notes.extend(options.without_effect(if root.has("nodes") { &["--pfm"] } else { &[] }));
    Ok(draft)
}
