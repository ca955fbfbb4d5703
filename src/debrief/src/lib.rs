//! Assessment, key moments and exports. They need nothing but the recording, and know nothing of the engine.

mod annotations;
mod assessment;
mod debrief;
mod exports;
mod moments;
mod objectives;
mod players;
mod replacement;
mod seats;
mod standings;
mod story;
mod wording;

pub use annotations::{AnnotationError, Annotations, LaterNote, Override};
pub use assessment::{
    Allowance, AllowanceKind, Assessment, Finding, Measurement, Outcome, Unit, Verdict, assess, order_to_place,
};
pub use debrief::{Debrief, RunSummary, Score};
pub use exports::*;
pub use moments::{KeyMoment, Tone};
pub use objectives::{OBJECTIVES_FILE, Objectives, Vocabulary};
pub use players::{Holder, Seating, Stint};
pub use replacement::Replacement;
pub use seats::SeatResult;
pub use standings::{ClassRow, ClassTable, Progress, ScoreColumn, class_tables, progress};
pub use story::Evidence;
pub use wording::{clock, counted};
