//! Picture and sound for browsers, and the instructor's voice from them.

use remote::Route;

use crate::archive::Library;

/// It outlives runs, and clones share it.
#[derive(Clone, Default)]
pub struct Monitor {}

impl Monitor {
    pub fn routes(&self, _library: &Library) -> Vec<Route> {
        Vec::new()
    }
}

/// The child process that draws.
pub fn serve() -> anyhow::Result<()> {
    Ok(())
}
