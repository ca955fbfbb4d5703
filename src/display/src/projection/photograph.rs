use render::{Extras, Image, Offscreen, RenderError, describe_texture};
use venue::{Output, Venue};
use wgpu::{TextureFormat, TextureUsages};

use super::{Projection, ProjectionError, Showing, Target};

/// The signals that a venue's outputs would get, side by side.
pub fn photograph(offscreen: &Offscreen, venue: &Venue, showing: Showing) -> Result<Image, ProjectionError> {
    let mut painter = offscreen.painter();
    let (gpu, outputs) = (painter.gpu.clone(), venue.outputs());
    if outputs.is_empty() {
        return Err(RenderError::NoViews.into());
    }
    let texture_for = |Output { name: view, width, height, .. }| {
        let (limit, usage) = (gpu.largest_side(), TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC);
        if width.max(height) > limit {
            return Err(RenderError::ViewSize { view, width, height, limit });
        }
        Ok(gpu.device.create_texture(&describe_texture([width, height], TextureFormat::Rgba8UnormSrgb, 1, usage)))
    };
    let textures = outputs.into_iter().map(texture_for).collect::<Result<Vec<_>, _>>()?;
    let targets: Vec<_> = textures.iter().map(Target::whole).collect();
    painter.forget_motion();
    let extras = Extras { captions: venue.captions, ..Extras::default() };
    Projection::new(&gpu, venue)?.draw(&mut painter, showing, &targets, &extras)?;
    let images = textures.iter().map(|texture| gpu.read_back(texture)).collect::<Result<Vec<_>, _>>()?;
    Ok(Image::side_by_side(&images))
}
