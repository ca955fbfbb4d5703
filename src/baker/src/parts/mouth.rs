//! Teeth and tongue. They are painted darker further in, where little light gets.

use crate::Error;
use crate::figure::Figure;
use crate::maths::ramp;
use crate::texture::{Class, Piece, Texel, brightness, rgb};

pub fn light_in_mouth(texel: &Texel) -> f32 {
    0.1 + 0.9 * ramp(0.105, 0.15, texel.home.z) * ramp(0.034, 0.008, texel.home.x.abs())
}

pub fn teeth<'a>(figure: &'a Figure) -> Result<Piece<'a>, Error> {
    let print = figure.art.texture("proxies/teeth/Teeth_Base", "teeth.png")?;
    let surface = figure.fit_to_head("teeth/Teeth_Base")?.touching(|point| point.home.z > 0.112);
    // It is the upper teeth that show in speech, and the template has them too high for that.
    let surface = surface.changed(|point| point.position.y -= 0.0032 * figure.head_scale.y);
    let teeth = Piece::new(Class::Hard, surface, figure.tile(128, 128), move |texel| {
        let printed = print.colour(texel.uv);
        let enamel = ramp(0.4, 0.7, printed.y / printed.x.max(1e-3));
        rgb(0x9a5250).lerp(rgb(0xe8d9bc) * (0.6 + brightness(printed)).min(1.0), enamel) * light_in_mouth(texel)
    });
    Ok(teeth.exact_if(figure.recipe.look.close_up).in_levels(if figure.recipe.look.close_up { 2 } else { 1 }))
}

pub fn tongue<'a>(figure: &'a Figure) -> Result<Piece<'a>, Error> {
    let print = figure.art.texture("proxies/tongue/tongue01", "diffuse.png")?;
    let tongue = Piece::new(Class::Skin, figure.fit_to_head("tongue/tongue01")?, [64, 64], move |texel| {
        print.colour(texel.uv) * rgb(0xc0a8a8) * light_in_mouth(texel)
    });
    Ok(tongue.in_levels(1))
}
