//! Someone who is lying down is picked up and carried, in the arms and on a stretcher.

use std::sync::Arc;

use body::{BEARERS_ALONG, CANVAS_HEIGHT, POLES_OUT};
use glam::{Vec3, vec3};
use protocol::{Activity, BodyState, Colour, Posture, TICK};
use stage::{Appearance, Part, Shape};

use super::page::Page;
use super::set::{Framing, Take};
use super::{Sheets, Sitter};
use crate::RenderError;

/// As the exercise does it: the metres that a stretcher rises, and in how many ticks.
const LIFT: f32 = 0.7;
const LIFTING_TICKS: u16 = 40;
const IN_THE_ARMS: Vec3 = vec3(0.0, 0.95, -0.4);

impl Sheets<'_> {
    pub(super) fn in_the_arms(&self, page: &mut Page, bearer: &Sitter, lying: &Sitter) -> Result<(), RenderError> {
        let mut take = Take::of(bearer);
        let position = IN_THE_ARMS.with_y(0.0) * 1.4;
        take.add(lying, BodyState { position, yaw_deg: 90.0, posture: Posture::Lying, ..BodyState::default() });
        take.body(0).gaze = None;
        take.run(0.5);
        (take.body(0).activity, take.body(1).position) = (Activity::Carrying, IN_THE_ARMS);
        let framing = |azimuth_deg| Framing::WHOLE.from(azimuth_deg).sized([400, 460]);
        page.add("picking up", self.shoot(take.run(0.6), framing(-50.0))?);
        page.add("in the arms", self.shoot(take.run(2.0), framing(0.0))?);
        take.go(1.2, &[1]);
        for azimuth_deg in [-50.0, 80.0] {
            page.add("walking", self.shoot(take.run(1.5), framing(azimuth_deg))?);
        }
        Ok(())
    }

    pub(super) fn on_a_stretcher(&self, page: &mut Page, bearer: &Sitter, lying: &Sitter) -> Result<(), RenderError> {
        let behind = |bearers: f32| BodyState { position: Vec3::Z * bearers * BEARERS_ALONG, ..BodyState::default() };
        let mut take = Take::of(bearer);
        take.body(0).gaze = None;
        take.add(bearer, behind(2.0));
        take.add(lying, BodyState { posture: Posture::Lying, ..behind(1.0) });
        take.body(2).position.y = CANVAS_HEIGHT;
        Arc::make_mut(&mut take.frame.stage).appearances.insert("stretcher".into(), stretcher());
        take.snapshot().bodies.push(BodyState { id: "stretcher".into(), ..behind(1.0) });
        let set_bearers = |take: &mut Take, to| {
            take.snapshot().bodies[..2].iter_mut().for_each(|state| (state.posture, state.activity) = to);
        };
        let framing = |azimuth_deg| Framing::PARTY.from(azimuth_deg);
        take.run(0.5);
        set_bearers(&mut take, (Posture::Kneeling, Activity::Working));
        page.add("taking hold", self.shoot(take.run(1.2), framing(-70.0))?);
        set_bearers(&mut take, (Posture::Standing, Activity::Carrying));
        for tick in 0..LIFTING_TICKS {
            take.snapshot().bodies[2..].iter_mut().for_each(|it| it.position.y += LIFT / f32::from(LIFTING_TICKS));
            take.run(TICK.seconds() as f32);
            if tick == LIFTING_TICKS / 2 {
                page.add("lifting", self.shoot(&take, framing(-90.0))?);
            }
        }
        page.end_row();
        take.go(1.1, &[1, 2, 3]);
        for azimuth_deg in [-90.0, -35.0] {
            page.add("on a stretcher", self.shoot(take.run(1.3), framing(azimuth_deg))?);
        }
        Ok(())
    }
}

fn stretcher() -> Appearance {
    let part = |x, size, colour| {
        let centre = vec3(x, CANVAS_HEIGHT - 0.005, 0.0);
        Part { shape: Shape::Box, centre, size, colour: Colour(colour), spin_hz: 0.0 }
    };
    let pole = |x| part(x, vec3(0.03, 0.03, 2.2), [0x30, 0x32, 0x2c]);
    Appearance::Thing(vec![
        pole(-POLES_OUT),
        pole(POLES_OUT),
        part(0.0, vec3(2.0 * POLES_OUT, 0.01, 1.8), [0x55, 0x5c, 0x3c]),
    ])
}
