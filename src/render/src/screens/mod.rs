//! Lit screens that stand in the set. Each shows words, or a second view of the world with words under it.

mod slide;

use glam::{Vec3, Vec4};
use protocol::{ScreenState, Snapshot, Time, direction_of_yaw};
use venue::View;

use crate::layouts::Layouts;
use crate::material::upload;
use crate::mipmaps::{Content, mipmaps};
use crate::panels::{Placed, bind_picture};
use crate::sight::Sight;
use crate::sprite::Sprite;
use crate::television::Television;
use crate::{Camera, Gpu};

/// Any others that a snapshot lists stay dark.
const MOST_SCREENS: usize = 4;
/// A view is drawn once in this many milliseconds, as video is, however fast the display.
const FRAME_MS: u64 = 40;
const WIDEST_PX: f32 = 1280.0;
/// A view's width goes by these steps, so that a head which moves does not make a new texture each frame.
const STEP_PX: f32 = 160.0;

/// Those of a snapshot that can be drawn.
pub(crate) fn lit(snapshot: &Snapshot) -> impl Iterator<Item = &ScreenState> {
    let is_sound =
        |it: &&ScreenState| it.centre.is_finite() && (0.05..=20.0).contains(&(it.width / it.height)) && it.width > 0.0;
    snapshot.dressing.screens.iter().filter(is_sound).take(MOST_SCREENS)
}

pub(crate) fn ball_of(state: &ScreenState) -> Vec4 {
    state.centre.extend(state.width.hypot(state.height) / 2.0)
}

/// It takes in the whole screen.
pub(crate) fn camera_of(state: &ScreenState, width_px: u32) -> Option<Camera> {
    let size = [width_px, (width_px as f32 * state.height / state.width).round().clamp(1.0, WIDEST_PX) as u32];
    let view = View::ahead(size[0], size[1], state.horizontal_fov_deg.clamp(1.0, 170.0));
    let camera = Camera::of_view(state.camera.as_ref()?, &view, size);
    let up = camera.tangents.right * state.height / state.width;
    let camera = Camera { tangents: crate::Tangents { up, down: -up, ..camera.tangents }, ..camera };
    camera.clip_from_world().is_finite().then_some(camera)
}

/// What one screen showed last.
#[derive(Default)]
pub(crate) struct Screen {
    slide: Option<Slide>,
    view: Option<(Television, Time)>,
}

struct Slide {
    /// The words, the screen's shape, and whether it has a view.
    made_for: (String, f32, bool),
    /// With the share of the screen's height that it takes.
    picture: Option<(wgpu::BindGroup, f32)>,
}

/// What has to be done about a screen's view in this frame.
pub(crate) enum Filming {
    Nothing,
    Kept,
    Wanted(Camera, wgpu::Texture),
}

impl Screen {
    /// Adds its panels, if it is in sight and is faced.
    pub fn show(
        &mut self,
        (gpu, layouts, format): (&Gpu, &Layouts, wgpu::TextureFormat),
        (state, t): (&ScreenState, Time),
        (sight, pixels_per_radian): (&Sight, f32),
        panels: &mut Vec<Placed>,
    ) -> Filming {
        let front = direction_of_yaw(state.yaw_deg);
        if !sight.sees(ball_of(state)) || front.dot(sight.head - state.centre) <= 0.0 {
            return Filming::Nothing;
        }
        let width_px = pixels_per_radian * state.width / sight.head.distance(state.centre);
        let camera = camera_of(state, ((width_px / STEP_PX).ceil() * STEP_PX).clamp(STEP_PX, WIDEST_PX) as u32);
        let mut place = |picture: &wgpu::BindGroup, low: f32, high: f32| {
            let centre = state.centre + Vec3::Y * state.height * (low.midpoint(high) - 0.5);
            let [right, up] = [Vec3::Y.cross(front) * state.width, Vec3::Y * state.height * (high - low)];
            let sprite = Sprite {
                centre: centre.extend(0.0),
                right: right.extend(0.0) / 2.0,
                up: up.extend(0.0) / 2.0,
                colour: Vec4::ONE,
            };
            panels.push(Placed { sprite, picture: picture.clone() });
        };
        let words = self.slide_for(gpu, layouts, state, camera.is_some());
        let share = words.map_or(0.0, |(_, share)| *share);
        words.into_iter().for_each(|(picture, _)| place(picture, 0.0, share));
        let Some(mut camera) = camera else {
            self.view = None;
            return Filming::Nothing;
        };
        // Words cover the bottom of the view, and do not move the rest of it.
        camera.tangents.down += share * 2.0 * camera.tangents.up;
        camera.size[1] = ((camera.size[1] as f32 * (1.0 - share)) as u32).max(1);
        self.view.take_if(|(view, _)| !view.is_for(camera.size, format));
        let is_fresh = |&(_, then): &(_, Time)| then < t && then.millis() / FRAME_MS == t.millis() / FRAME_MS;
        let is_kept = self.view.as_ref().is_some_and(is_fresh);
        let (view, drawn) = self.view.get_or_insert_with(|| (Television::new(gpu, layouts, camera.size, format), t));
        place(&view.picture, share, 1.0);
        if is_kept {
            return Filming::Kept;
        }
        *drawn = t;
        Filming::Wanted(camera, view.texture.clone())
    }

    /// Text is set only when it changes.
    fn slide_for(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        state: &ScreenState,
        has_view: bool,
    ) -> Option<&(wgpu::BindGroup, f32)> {
        let aspect = state.width / state.height;
        self.slide.take_if(|Slide { made_for, .. }| {
            (&made_for.0, made_for.1, made_for.2) != (&state.words, aspect, has_view)
        });
        let make = || {
            let set =
                if has_view { slide::strip(&state.words, aspect) } else { Some(slide::page(&state.words, aspect)) };
            let picture = set.map(|image| {
                let share = if has_view { aspect * image.height as f32 / image.width as f32 } else { 1.0 };
                (bind_picture(gpu, layouts, &upload(gpu, &mipmaps(image, Content::Colour), true)), share)
            });
            Slide { made_for: (state.words.clone(), aspect, has_view), picture }
        };
        self.slide.get_or_insert_with(make).picture.as_ref()
    }
}
