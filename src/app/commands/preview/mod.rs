//! The `preview` command: a set as its author needs to see it, and auditions of lines and gestures.

mod audition;
mod options;
mod rehearsal;
mod set;

use std::path::Path;

use anyhow::{Result, anyhow};
use render::Image;

use crate::content::LoadedScenario;
use crate::printer::print_line;
pub use options::PreviewOptions;

pub fn preview(options: &PreviewOptions) -> Result<()> {
    let loaded = LoadedScenario::find(&options.scenario, options.variant.as_deref())?;
    let loaded = loaded.with_role(options.role.as_deref(), 0)?;
    if options.say.is_some() || !options.gesture.is_empty() {
        audition::audition(options, loaded)
    } else {
        set::draw(options, &loaded)
    }
}

fn make_folder(out: &Path) -> Result<()> {
    std::fs::create_dir_all(out).map_err(|cause| anyhow!("cannot make the folder {}: {cause}", out.display()))
}

/// Scripts read the paths from standard output.
fn save(image: &Image, out: &Path, name: &str) -> Result<()> {
    let path = out.join(format!("{name}.png"));
    image.save_png(&path)?;
    print_line(&path.display().to_string())?;
    Ok(())
}
