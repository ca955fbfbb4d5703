//! Words to readings, and wording to words. It links no model and knows no context but what it is handed.

pub mod acts;
mod choose;
mod clause;
mod lexicon;
mod mentions;
mod pattern;
mod realise;
mod sentence;
mod spoken;
mod token;

pub use choose::{Context, Meaning, choose, in_doubt};
pub use lexicon::Lexicon;
pub use realise::{Blanks, realise, tidy};
pub use spoken::{SpokenClause, estimate_duration, estimate_timing, spoken_clauses};
pub use token::{Pause, tokenise};
