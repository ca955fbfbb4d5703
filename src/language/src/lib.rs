//! Words to readings, and wording to words. It links no model and knows no context but what it is handed.

pub mod acts;
mod antecedents;
mod background;
mod callees;
mod choose;
mod clause;
mod cover;
mod english;
mod lexicon;
mod likeness;
mod mending;
mod mentions;
mod pattern;
mod realise;
mod runs;
mod sentence;
mod sounds;
mod spoken;
mod tidy;
mod token;
mod vocatives;

pub use choose::{Context, Meaning, choose, in_doubt};
pub use lexicon::Lexicon;
pub use likeness::{Embedder, Likeness};
pub use realise::{Blanks, realise, tidy};
pub use spoken::{SpokenClause, estimate_duration, estimate_timing, spoken_clauses};
pub use token::{Pause, tokenise};
