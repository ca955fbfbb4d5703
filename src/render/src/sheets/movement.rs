use body::Joint;
use glam::vec3;
use protocol::{Activity, BodyState, Posture};

use super::page::Page;
use super::set::{Framing, Take};
use super::{Sheets, Sitter};
use crate::{Image, RenderError};

/// Long enough for any gesture to be prepared at its own pace.
const STROKE_SECONDS: f32 = 1.5;
const FRAMES_IN_A_ROW: usize = 8;

impl Sheets<'_> {
    /// Each lexeme at its stroke, seen from each of these angles round the person.
    pub fn gestures(&self, sitter: &Sitter, lexemes: &[String], azimuths_deg: &[f32]) -> Result<Image, RenderError> {
        let mut page = Page::new(if lexemes.len() > 48 { 11 } else { 8 });
        for lexeme in lexemes {
            let mut take = Take::of(sitter);
            take.run(0.5);
            take.behave(&format!(r#"<gesture id="g" lexeme="{lexeme}" stroke="{STROKE_SECONDS}"/>"#));
            take.run(STROKE_SECONDS);
            for &azimuth_deg in azimuths_deg {
                page.add(lexeme, self.shoot(&take, Framing::UPPER_BODY.from(azimuth_deg))?);
            }
        }
        Ok(page.image())
    }

    /// BML behaviours, at even steps through this many seconds.
    pub fn behaviour(&self, sitter: &Sitter, behaviours: &str, seconds: f32) -> Result<Image, RenderError> {
        self.steps_through(sitter, behaviours, seconds, (FRAMES_IN_A_ROW, Framing::UPPER_BODY.from(-20.0)))
    }

    /// In two rows.
    pub(super) fn steps_through(
        &self,
        sitter: &Sitter,
        behaviours: &str,
        seconds: f32,
        (columns, framing): (usize, Framing),
    ) -> Result<Image, RenderError> {
        let (mut page, mut take) = (Page::new(columns), Take::of(sitter));
        take.run(0.5);
        take.behave(behaviours);
        let started = take.frame.snapshot.t;
        for _ in 0..2 * columns {
            take.run((seconds / (2 * columns) as f32).max(0.02));
            let label = format!("{:.2} s", (take.frame.snapshot.t - started).seconds());
            page.add(&label, self.shoot(&take, framing)?);
        }
        Ok(page.image())
    }

    /// A walk cycle from the side and from in front, a run from the side, and the way down to the knees.
    pub fn walk(&self, sitter: &Sitter) -> Result<Image, RenderError> {
        let mut page = Page::new(FRAMES_IN_A_ROW);
        for (name, speed, step_seconds, azimuth_deg) in
            [("walk", 1.4, 0.14, -90.0), ("walk", 1.4, 0.14, -15.0), ("run", 3.2, 0.1, -90.0)]
        {
            let mut take = Take::of(sitter);
            take.run(0.2);
            take.body(0).gaze = None;
            take.go(speed, &[]);
            take.run(3.0);
            for frame in 0..FRAMES_IN_A_ROW {
                let framing = Framing::WHOLE.from(azimuth_deg).sized([240, 360]);
                page.add(&format!("{name}, {:.2} s", frame as f32 * step_seconds), self.shoot(&take, framing)?);
                take.run(step_seconds);
            }
        }
        let mut take = Take::of(sitter);
        take.run(0.5);
        (take.body(0).posture, take.body(0).activity) = (Posture::Kneeling, Activity::Working);
        for frame in 1..=FRAMES_IN_A_ROW {
            let framing = Framing::PARTY.from(-80.0).sized([240, 360]);
            page.add(&format!("kneel, {:.2} s", frame as f32 * 0.18), self.shoot(take.run(0.18), framing)?);
        }
        Ok(page.image())
    }

    /// One person kneels and works beside another who lies, and then carries them. `places` has their states in an
    /// exercise, if known.
    pub fn tending(
        &self,
        helper: &Sitter,
        lying: &Sitter,
        places: Option<[BodyState; 2]>,
    ) -> Result<Image, RenderError> {
        let [kneels, lies] = places.unwrap_or_else(|| {
            let position = vec3(0.0, 0.0, -0.62);
            [BodyState::default(), BodyState { position, yaw_deg: 90.0, ..BodyState::default() }]
        });
        let (yaw_deg, chest) = (kneels.yaw_deg, lies.position.with_y(0.15));
        let mut take = Take::of(helper);
        let (id, gaze) = (take.body(0).id.clone(), Some(chest));
        *take.body(0) = BodyState { id, gaze, posture: Posture::Kneeling, activity: Activity::Working, ..kneels };
        take.add(lying, BodyState { posture: Posture::Lying, ..lies });
        take.run(1.0);
        take.body(1).gaze = Some(take.figures[0].pose.position(Joint::Head));
        let mut page = Page::new(4);
        for row in [[(0.0, 18.0), (-80.0, 8.0)], [(55.0, 40.0), (160.0, 20.0)]] {
            for (azimuth_deg, elevation_deg) in row {
                let framing = Framing { elevation_deg, ..Framing::WHOLE.from(yaw_deg + azimuth_deg).sized([802, 520]) };
                page.add(&format!("{} and {}", helper.name, lying.name), self.shoot(take.run(1.3), framing)?);
            }
            page.end_row();
        }
        self.in_the_arms(&mut page, helper, lying)?;
        self.on_a_stretcher(&mut page, helper, lying)?;
        Ok(page.image())
    }
}
