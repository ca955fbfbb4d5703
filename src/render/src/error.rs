use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum RenderError {
    #[error("no graphics adapter ({0}); on Debian or Ubuntu, mesa-vulkan-drivers provides one in software")]
    NoAdapter(String),
    #[error("there are no views to draw")]
    NoViews,
    #[error("view \"{view}\" is {width}×{height} pixels, but this adapter draws from 1 to {limit} each way")]
    ViewSize { view: String, width: u32, height: u32, limit: u32 },
    #[error("cannot draw on canvas {number}: {cause}")]
    Canvas { number: usize, cause: String },
    #[error("the graphics device failed: {0}")]
    Device(String),
    #[error("cannot write {}: {cause}", path.display())]
    Save { path: PathBuf, cause: String },
}
