//! What an instructor changes afterwards. The recording itself is never written to.

use debrief::{AnnotationError, Annotations, Debrief, Outcome};
use protocol::{Id, Time};
use recording::Person;
use remote::{Refusal, Route};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Library, NamedRecording, reading, shelf};

const LONGEST_NAME: usize = 200;

#[derive(Deserialize, JsonSchema)]
struct Reassignment {
    recording: String,
    /// Without one, the run is nobody's.
    person: Option<Person>,
}

#[derive(Deserialize, JsonSchema)]
struct Overriding {
    recording: String,
    objective: Id,
    /// Without one, an earlier override is taken back.
    outcome: Option<Outcome>,
    #[serde(default)]
    note: String,
}

#[derive(Deserialize, JsonSchema)]
struct NewNote {
    recording: String,
    /// Without it, the note is on the whole run.
    t: Option<Time>,
    text: String,
}

#[derive(Deserialize, JsonSchema)]
struct UnwantedNote {
    recording: String,
    id: u32,
}

#[derive(Serialize, JsonSchema)]
struct Deleted {
    /// Where the file now lies.
    path: String,
}

pub fn routes(library: &Library) -> Vec<Route> {
    vec![
        Route::post("/recordings/reassign", "Gives a run to another trainee", library.answering(reassign)),
        Route::post("/recordings/override", "Overrides an objective's outcome", library.answering(overrule)),
        Route::post("/recordings/note", "Adds a note to a run", library.answering(add_note)),
        Route::post("/recordings/note/remove", "Removes a note", library.answering(remove_note)),
        Route::post("/recordings/delete", "Moves a recording to the trash folder", library.answering(delete)),
    ]
}

/// Gives the debrief as it then stands.
fn amend(
    library: &Library,
    recording: String,
    change: impl FnOnce(&mut Annotations) -> Result<(), AnnotationError>,
) -> Result<Debrief, Refusal> {
    library.open(&recording)?;
    Annotations::update(&library.path_of(&recording)?, change).map_err(|error| match error {
        AnnotationError::Invalid(cause) => Refusal::Invalid(cause),
        other => Refusal::Failed(other.to_string()),
    })?;
    reading::debrief(library, NamedRecording { recording })
}

fn reassign(library: &Library, Reassignment { recording, person }: Reassignment) -> Result<Debrief, Refusal> {
    let is_unfit = |text: &String| text.trim().is_empty() || text.chars().count() > LONGEST_NAME;
    if person.iter().flat_map(|it| [&it.id, &it.name].into_iter().chain(&it.class)).any(is_unfit) {
        return Err(Refusal::Invalid(format!("an id, a name and a class each have 1 to {LONGEST_NAME} characters")));
    }
    amend(library, recording, |annotations| {
        annotations.reassign(person);
        Ok(())
    })
}

fn overrule(library: &Library, overriding: Overriding) -> Result<Debrief, Refusal> {
    let Overriding { recording, objective, outcome, note } = overriding;
    let before = reading::debrief(library, NamedRecording { recording: recording.clone() })?;
    if before.findings().all(|finding| finding.measurement.id != objective) {
        return Err(Refusal::Missing(format!("the run has no objective {:?}", objective.as_str())));
    }
    amend(library, recording, |annotations| match outcome {
        Some(outcome) => annotations.set_override(objective, outcome, &note),
        None => {
            annotations.clear_override(&objective);
            Ok(())
        }
    })
}

fn add_note(library: &Library, NewNote { recording, t, text }: NewNote) -> Result<Debrief, Refusal> {
    let end = library.open(&recording)?.duration();
    if t > Some(end) {
        return Err(Refusal::Invalid(format!("the recording ends at {} s", end.seconds())));
    }
    amend(library, recording, |annotations| annotations.add_note(t, &text).map(drop))
}

fn remove_note(library: &Library, UnwantedNote { recording, id }: UnwantedNote) -> Result<Debrief, Refusal> {
    amend(library, recording, |annotations| {
        annotations.remove_note(id);
        Ok(())
    })
}

fn delete(library: &Library, NamedRecording { recording }: NamedRecording) -> Result<Deleted, Refusal> {
    let place = shelf::trash(&library.path_of(&recording)?)?;
    library.0.studio.discard(&recording);
    Ok(Deleted { path: place.display().to_string() })
}
