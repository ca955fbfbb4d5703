//! Contact sheets: labelled rows of small pictures, for judging how people look and move.

mod audition;
mod carrying;
mod faces;
mod movement;
mod page;
mod set;

use std::sync::Arc;

use glam::vec3;
use protocol::{Activity, Posture};

use crate::{Character, Image, Offscreen, RenderError};
pub use audition::Delivery;
use page::Page;
use set::{Framing, Take};

/// The name of every gesture.
pub fn lexemes() -> Vec<String> {
    body::Lexicon::built_in().lexemes().map(Into::into).collect()
}

/// Someone to put on a sheet.
#[derive(Clone)]
pub struct Sitter {
    pub name: String,
    pub character: Arc<Character>,
    /// It tells the animator what they carry.
    pub look: Option<stage::PersonLook>,
}

/// Draws sheets on a plain set. People are moved by the same animator as in an exercise.
pub struct Sheets<'a> {
    pub camera: &'a Offscreen,
    /// Multiplies the size of each picture.
    pub scale: f32,
}

impl Sheets<'_> {
    /// Each person standing, with their face below.
    pub fn cast(&self, sitters: &[Sitter]) -> Result<Image, RenderError> {
        let mut page = Page::new(sitters.len().min(8));
        for row in sitters.chunks(8) {
            for framing in [Framing::WHOLE.from(15.0), Framing::FACE.from(10.0).sized([240, 280])] {
                for sitter in row {
                    let mut take = Take::of(sitter);
                    take.run(1.0);
                    page.add(&sitter.name, self.shoot(take.open_eyes(), framing)?);
                }
                page.end_row();
            }
        }
        Ok(page.image())
    }

    /// Each person from four sides, and from afar at each level of detail.
    pub fn turnaround(&self, sitters: &[Sitter]) -> Result<Image, RenderError> {
        let mut page = Page::new(7);
        for sitter in sitters {
            let mut take = Take::of(sitter);
            take.run(1.0);
            for azimuth_deg in [0.0, 60.0, 180.0, -90.0] {
                page.add(
                    &format!("{}, {azimuth_deg}°", sitter.name),
                    self.shoot(&take, Framing::WHOLE.from(azimuth_deg))?,
                );
            }
            for (level, triangles) in sitter.character.triangle_counts().into_iter().enumerate().take(3) {
                page.add(
                    &format!("{triangles} triangles"),
                    self.shoot(&take, Framing { level, ..Framing::WHOLE.from(-25.0) })?,
                );
            }
            page.end_row();
        }
        Ok(page.image())
    }

    /// Every posture and activity, reaching for something high and low, and the poses of the legs.
    pub fn postures(&self, sitter: &Sitter) -> Result<Image, RenderError> {
        use {Activity::*, Posture::*};
        let standing =
            [Idle, Working, Guarding, Radioing, Flinching, Straining, Filming, Interviewing].map(|it| (Standing, it));
        let others = [(Kneeling, Idle), (Kneeling, Working), (Kneeling, Guarding), (Sitting, Idle), (Lying, Idle)];
        let mut page = Page::new(7);
        for (posture, activity) in standing.into_iter().chain(others) {
            let mut take = Take::of(sitter);
            take.run(0.2);
            (take.body(0).posture, take.body(0).activity) = (posture, activity);
            take.run(if activity == Flinching { 0.3 } else { 3.0 });
            let (azimuth_deg, width) = if posture == Lying { (-80.0, 594) } else { (-40.0, 296) };
            let framing = Framing::WHOLE.from(azimuth_deg).sized([width, 420]);
            page.add(&format!("{posture:?}, {activity:?}").to_lowercase(), self.shoot(&take, framing)?);
        }
        page.end_row();
        let framing = Framing::WHOLE.sized([296, 420]);
        for height in [1.5, 1.0, 0.4] {
            let (mut take, point) = (Take::of(sitter), Some(vec3(0.1, height, -0.65)));
            (take.body(0).activity, take.body(0).pointing, take.body(0).gaze) = (Working, point, point);
            page.add(&format!("reaching to {height} m"), self.shoot(take.run(1.0), framing.from(-70.0))?);
        }
        for lexeme in ["LEGS_NEUTRAL", "LEGS_OPEN", "LEGS_CROSSED"] {
            let mut take = Take::of(sitter);
            take.behave(&format!(r#"<postureShift id="p"><pose part="LEGS" lexeme="{lexeme}"/></postureShift>"#));
            page.add(lexeme, self.shoot(take.run(3.0), framing.from(-20.0))?);
        }
        Ok(page.image())
    }
}
