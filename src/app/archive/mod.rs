//! The library of recordings, and the routes by which a console reviews them.

mod amending;
mod catalogue;
mod downloads;
mod figures;
mod listing;
mod opened;
mod quiet;
mod reading;
mod senses;
mod shelf;
mod video;
mod why;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use recording::Recording;
use remote::{Refusal, Route};

use crate::threads::locked;
use schemars::JsonSchema;
use serde::Deserialize;

use catalogue::Catalogue;
use opened::{Desk, Opened};
use quiet::Quiet;
use shelf::Shelf;
use video::Studio;

/// Clones share it.
#[derive(Clone)]
pub struct Library(Arc<Parts>);

struct Parts {
    shelf: Shelf,
    catalogue: Catalogue,
    desk: Desk,
    studio: Studio,
    /// Exports have a queue of their own, so that a report's stills never hold up opening a run.
    reading: Quiet,
    exporting: Quiet,
}

#[derive(Deserialize, JsonSchema)]
struct NamedRecording {
    /// Its name in the library.
    recording: String,
}

impl Library {
    pub fn new(folder: PathBuf) -> Self {
        Self(Arc::new(Parts {
            catalogue: Catalogue::in_folder(&folder),
            studio: Studio::in_folder(&folder),
            shelf: Shelf::new(folder),
            desk: Desk::default(),
            reading: Quiet::default(),
            exporting: Quiet::default(),
        }))
    }

    /// Takes in a recording that may lie outside the folder, and gives its name.
    pub fn include(&self, path: &Path) -> String {
        self.0.shelf.include(path)
    }

    pub fn path_of(&self, name: &str) -> Result<PathBuf, Refusal> {
        self.0.shelf.path_of(name)
    }

    pub fn open(&self, name: &str) -> Result<Arc<Recording>, Refusal> {
        Ok(Arc::clone(&self.opened(name)?.recording))
    }

    pub fn routes(&self) -> Vec<Route> {
        [listing::routes, reading::routes, amending::routes, downloads::routes, video::routes]
            .iter()
            .flat_map(|routes| routes(self))
            .collect()
    }

    fn opened(&self, name: &str) -> Result<Arc<Opened>, Refusal> {
        self.0.desk.open(&self.path_of(name)?, &self.0.reading)
    }

    /// Makes a route's handler of a function of the library.
    fn answering<Q, R>(&self, answer: fn(&Self, Q) -> R) -> impl Fn(Q) -> R + use<Q, R> {
        let library = self.clone();
        move |query| answer(&library, query)
    }
}
