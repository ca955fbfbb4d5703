//! The calm, lit neutral that an emergency stop fades to, and the black between two scenes.

use glam::{Vec3, Vec4};

use crate::layouts::Layouts;
use crate::material::upload;
use crate::panels::{Placed, bind_picture};
use crate::sprite::Sprite;
use crate::{Gpu, Image};

/// In linear light. They are bright enough to walk by, and do not dazzle eyes that are used to a night scene.
const AIR: Vec3 = Vec3::new(0.44, 0.43, 0.4);
const FLOOR: Vec3 = Vec3::new(0.33, 0.32, 0.3);
const FLOOR_REACH: f32 = 400.0;

pub(crate) struct Veil(wgpu::BindGroup);

impl Veil {
    pub fn new(gpu: &Gpu, layouts: &Layouts) -> Self {
        Self(bind_picture(gpu, layouts, &upload(gpu, &[Image::filled(1, 1, [255; 4])], true)))
    }

    /// The neutral covers the black. It has a floor, because someone in a headset keeps their balance by the horizon.
    pub fn panels(&self, [darkness, calm]: [f32; 2], head: Vec3) -> Vec<Placed> {
        let panel = |centre, [right, up]: [Vec3; 2], colour| Placed {
            sprite: Sprite { centre, right: right.extend(0.0), up: up.extend(0.0), colour },
            picture: self.0.clone(),
        };
        let whole = |colour| panel(Vec4::new(0.0, 0.0, 0.5, 1.0), [Vec3::X, Vec3::Y], colour);
        let mut panels = Vec::new();
        if darkness > 0.0 {
            // Light is blended, and the eye finds this curve even.
            panels.push(whole(Vec4::W * (1.0 - (1.0 - darkness.min(1.0)).powf(2.2))));
        }
        if calm > 0.0 {
            let (calm, level) = (calm.min(1.0), [Vec3::X, Vec3::NEG_Z].map(|axis| axis * FLOOR_REACH));
            panels.extend([
                whole(AIR.extend(calm)),
                panel(head.with_y(0.0).extend(0.0), level, FLOOR.extend(calm * calm)),
            ]);
        }
        panels
    }
}
