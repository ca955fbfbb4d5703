//! The routes that read one run.

use debrief::Debrief;
use protocol::{Event, EventKind, Figure, FigureKind, Id, Time};
use recording::{Header, Recording};
use remote::{Layout, Refusal, Route};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::catalogue::debrief_of;
use super::senses::Senses;
use super::why::{self, SeatLine, Spoken, Why};
use super::{Library, NamedRecording, figures};

#[derive(Serialize, JsonSchema)]
struct ReviewedRun {
    name: String,
    header: Header,
    duration: Time,
    events: Vec<Event>,
    /// The trainee's lines.
    spoken: Vec<Spoken>,
    from_seats: Vec<SeatLine>,
    /// Those through whose eyes it can be watched.
    characters: Vec<Id>,
    layout: Layout,
}

#[derive(Deserialize, JsonSchema)]
struct AtMoment {
    recording: String,
    t: Time,
}

#[derive(Deserialize, JsonSchema)]
struct OfEvent {
    recording: String,
    /// Its number.
    event: u64,
}

pub fn routes(library: &Library) -> Vec<Route> {
    vec![
        Route::get("/recordings/run", "A run's header, events and set", library.answering(run)),
        Route::get("/recordings/debrief", "A run's assessment, key moments and notes", library.answering(debrief)),
        Route::get("/recordings/senses", "What the trainee faced, and the noise", library.answering(senses)),
        Route::get("/recordings/figures", "Where everyone was at a moment", library.answering(figures)),
        Route::get("/recordings/why", "The reasons for an event, and what its doer knew", library.answering(why)),
    ]
}

fn run(library: &Library, NamedRecording { recording: name }: NamedRecording) -> Result<ReviewedRun, Refusal> {
    let recording = library.open(&name)?;
    Ok(ReviewedRun {
        name,
        header: recording.header().clone(),
        duration: recording.duration(),
        events: recording.events().to_vec(),
        spoken: why::trainee_lines(&recording),
        from_seats: why::seat_lines(&recording),
        characters: characters(&recording),
        layout: crate::live::layout_of(recording.stage()),
    })
}

/// Those with minds who were there at the start, and whoever spoke in person later.
fn characters(recording: &Recording) -> Vec<Id> {
    let (stage, first) = (recording.stage(), recording.snapshot_at(Time::ZERO));
    let present = first.bodies.iter().filter(|body| figures::kind_of(stage, body) == FigureKind::Character);
    let speakers = recording.events().iter().filter_map(|event| match &event.kind {
        EventKind::Speech { who, radio: false, .. } if stage.appearances.contains_key(who) => Some(who),
        _ => None,
    });
    let mut characters = Vec::new();
    for who in speakers.chain(present.map(|body| &body.id)) {
        if *who != recording.header().trainee && !characters.contains(who) {
            characters.push(who.clone());
        }
    }
    characters
}

pub fn debrief(library: &Library, NamedRecording { recording: name }: NamedRecording) -> Result<Debrief, Refusal> {
    Ok(debrief_of(&name, &library.path_of(&name)?, &*library.open(&name)?))
}

fn senses(library: &Library, NamedRecording { recording }: NamedRecording) -> Result<Senses, Refusal> {
    let opened = library.opened(&recording)?;
    Ok(opened.senses.get_or_init(|| library.0.reading.run(|| Senses::of(&opened.recording))).clone())
}

fn figures(library: &Library, AtMoment { recording, t }: AtMoment) -> Result<Vec<Figure>, Refusal> {
    Ok(figures::at(&*library.open(&recording)?, t))
}

fn why(library: &Library, OfEvent { recording, event }: OfEvent) -> Result<Why, Refusal> {
    why::why(&*library.open(&recording)?, event)
}
