//! A plain set, the people on it, and a camera that frames them.

use std::sync::Arc;

use body::Joint;
use glam::{Quat, Vec3, vec3};
use protocol::{BehaviourBlock, BodyState, Colour, Phase, Snapshot, TICK, Time, direction_of_yaw};
use stage::Stage;
use venue::View;

use super::{Sheets, Sitter};
use crate::people::{Figure, Troupe};
use crate::{Frame, Image, RenderError};

/// The first person starts at the origin, facing −Z and a watcher this far away.
const WATCHER_DISTANCE: f32 = 2.5;

pub(super) struct Take {
    pub frame: Frame,
    troupe: Troupe,
    taken_along: Vec<usize>,
    pub figures: Vec<Figure>,
}

impl Take {
    pub fn of(sitter: &Sitter) -> Self {
        let sun = vec3(-0.55, 0.62, -0.56).normalize();
        let stage =
            Stage { ground: Colour([138, 136, 124]), sky: Some(Colour([157, 184, 214])), sun, ..Stage::default() };
        let frame = Frame { stage: Arc::new(stage), ..Frame::default() };
        let mut take = Self { frame, troupe: Troupe::default(), taken_along: Vec::new(), figures: Vec::new() };
        let watcher = vec3(0.0, sitter.character.rig.at(Joint::EyeL).y, -WATCHER_DISTANCE);
        take.snapshot().phase = Phase::Running;
        (take.snapshot().viewpoint.position, take.snapshot().viewpoint.yaw_deg) = (watcher, 180.0);
        take.add(sitter, BodyState { gaze: Some(watcher), ..BodyState::default() });
        take
    }

    pub fn add(&mut self, sitter: &Sitter, state: BodyState) {
        let id = protocol::Id::from(format!("{}-{}", sitter.name, self.frame.cast.len()).as_str());
        if let Some(look) = &sitter.look {
            Arc::make_mut(&mut self.frame.stage)
                .appearances
                .insert(id.clone(), stage::Appearance::Person(look.clone()));
        }
        Arc::make_mut(&mut self.frame.cast).insert(id.clone(), sitter.character.clone());
        self.snapshot().bodies.push(BodyState { id, ..state });
    }

    pub fn snapshot(&mut self) -> &mut Snapshot {
        Arc::make_mut(&mut self.frame.snapshot)
    }

    pub fn body(&mut self, index: usize) -> &mut BodyState {
        &mut self.snapshot().bodies[index]
    }

    /// Gives the first person a block of BML behaviours that starts now.
    pub fn behave(&mut self, behaviours: &str) {
        let (who, started) = (self.body(0).id.clone(), self.frame.snapshot.t);
        let bml = format!(r#"<bml xmlns="http://www.bml-initiative.org/bml/bml-1.0" id="sheet">{behaviours}</bml>"#);
        let number = self.frame.snapshot.blocks.len() as u32;
        self.snapshot().blocks.push(BehaviourBlock { number, who, started, bml: bml.as_str().into() });
    }

    /// Sends the first person straight ahead, with these others.
    pub fn go(&mut self, speed: f32, with: &[usize]) {
        self.body(0).speed = speed;
        self.taken_along = with.to_vec();
    }

    /// Lets time pass. The first person goes straight ahead at their speed.
    pub fn run(&mut self, seconds: f32) -> &Self {
        for _ in 0..(Time::from_seconds(seconds.into()).millis() + TICK.millis() / 2) / TICK.millis() {
            self.snapshot().t += TICK;
            let BodyState { yaw_deg, speed, .. } = *self.body(0);
            for index in [0].into_iter().chain(self.taken_along.clone()) {
                self.body(index).position += direction_of_yaw(yaw_deg) * speed * TICK.seconds() as f32;
                self.body(index).speed = speed;
            }
            self.figures = self.troupe.pose(&self.frame);
        }
        self
    }

    /// Runs on past a blink, which would hide the face.
    pub fn open_eyes(&mut self) -> &Self {
        let shut = |take: &Self| take.figures[0].pose.face[0];
        let mut later = Vec::new();
        for _ in 0..20 {
            later.push(shut(self));
            if later.len() > 3 && later[later.len() - 4..].iter().all(|earlier| (earlier - shut(self)).abs() < 0.02) {
                break;
            }
            self.run(TICK.seconds() as f32);
        }
        self
    }
}

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Everyone,
    /// People who are spread over a few metres.
    Party,
    UpperBody,
    Face,
}

#[derive(Clone, Copy)]
pub(super) struct Framing {
    pub subject: Subject,
    pub size: [u32; 2],
    /// Round the first person from in front, towards their left.
    pub azimuth_deg: f32,
    pub elevation_deg: f32,
    pub level: usize,
}

impl Framing {
    pub const WHOLE: Self =
        Self { subject: Subject::Everyone, size: [240, 460], azimuth_deg: 0.0, elevation_deg: 8.0, level: 0 };
    pub const PARTY: Self = Self { subject: Subject::Party, size: [802, 460], ..Self::WHOLE };
    pub const UPPER_BODY: Self =
        Self { subject: Subject::UpperBody, size: [240, 240], elevation_deg: 6.0, ..Self::WHOLE };
    pub const FACE: Self = Self { subject: Subject::Face, size: [300, 340], elevation_deg: 0.0, ..Self::WHOLE };

    pub fn from(self, azimuth_deg: f32) -> Self {
        Self { azimuth_deg, ..self }
    }

    pub fn sized(self, size: [u32; 2]) -> Self {
        Self { size, ..self }
    }

    /// The middle of the picture, the height that it takes in, and the camera's distance.
    fn aim(&self, take: &Take) -> (Vec3, f32, f32) {
        let Figure { pose, character, .. } = &take.figures[0];
        let middle = take.figures.iter().map(|figure| figure.centre).sum::<Vec3>() / take.figures.len() as f32;
        match self.subject {
            Subject::Party => (middle.with_y(0.9), 2.15, 8.0),
            Subject::Face => {
                (pose.position(Joint::EyeL).midpoint(pose.position(Joint::EyeR)) - 0.015 * Vec3::Y, 0.33, 1.6)
            }
            Subject::UpperBody => {
                (pose.position(Joint::Pelvis).with_y(0.8 * character.height), 0.74 * character.height, 3.5)
            }
            Subject::Everyone => {
                let is_upright = pose.position(Joint::Head).y > 0.8 * character.height;
                if is_upright {
                    (pose.position(Joint::Pelvis).with_y(0.95), 2.15, 5.0)
                } else {
                    (middle, if self.size[0] > self.size[1] { 1.7 } else { 2.15 }, 5.0)
                }
            }
        }
    }
}

impl Sheets<'_> {
    pub(super) fn shoot(&self, take: &Take, framing: Framing) -> Result<Image, RenderError> {
        let [width, height] = framing.size.map(|side| ((side as f32 * self.scale) as u32).max(1));
        let (middle, span, distance) = framing.aim(take);
        let (yaw_deg, pitch_deg) = (180.0 + framing.azimuth_deg, -framing.elevation_deg);
        let turn = Quat::from_rotation_y(yaw_deg.to_radians()) * Quat::from_rotation_x(pitch_deg.to_radians());
        let mut frame = take.frame.clone();
        Arc::make_mut(&mut frame.snapshot).viewpoint =
            protocol::Viewpoint { position: middle + turn * Vec3::Z * distance, yaw_deg, pitch_deg };
        let view = View {
            name: "sheet".into(),
            width,
            height,
            azimuth_deg: 0.0,
            elevation_deg: 0.0,
            horizontal_fov_deg: 2.0 * (span * width as f32 / height as f32 / 2.0 / distance).atan().to_degrees(),
            fullscreen: false,
            monitor: None,
        };
        let figures = take.figures.iter().map(|figure| Figure { fixed_level: Some(framing.level), ..figure.clone() });
        self.camera.render_figures(&frame, figures.collect(), &[view], false)
    }
}
