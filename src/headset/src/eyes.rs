//! Draws both eyes, and hands them to the runtime.

use std::time::{Duration, Instant};

use openxr as xr;
use protocol::Pose;
use render::{Camera, Canvas, Extras, Frame, Gpu, Image, NEAR, Painter, Tangents};

use crate::Settings;
use crate::error::{HeadsetError, Result};
use crate::mirror::Mirror;
use crate::pace::Pace;
use crate::runtime::{Runtime, pose_of};
use crate::swapchain::{COLOUR_FORMATS, DEPTH_FORMATS, Swapchain};

/// A software adapter rests this many times as long as it drew, to leave the cores to speech.
const SOFTWARE_REST: u32 = 3;
const LONGEST_REST: Duration = Duration::from_secs(1);

pub(crate) struct Eyes {
    painter: Painter,
    pace: Pace,
    mirror: Option<Mirror>,
    colour: Swapchain,
    depth: Option<Swapchain>,
    full_size: [u32; 2],
    stream: xr::FrameStream<xr::Vulkan>,
}

impl Eyes {
    pub fn new(
        runtime: &Runtime,
        session: &xr::Session<xr::Vulkan>,
        stream: xr::FrameStream<xr::Vulkan>,
        gpu: Gpu,
        settings: &Settings,
    ) -> Result<Self> {
        let full_size = runtime.picture_size(settings.headset.render_scale, gpu.largest_side())?;
        let colour = Swapchain::new(&gpu, session, &COLOUR_FORMATS, full_size)?;
        let colour = colour.ok_or(HeadsetError::Lacks("an 8-bit sRGB format"))?;
        let depth = match runtime.instance.exts().khr_composition_layer_depth {
            Some(_) => Swapchain::new(&gpu, session, &DEPTH_FORMATS, full_size)?,
            None => None,
        };
        let ([width, height], with) = (full_size, if depth.is_some() { "with" } else { "without" });
        tracing::info!("headset: {}; {width}×{height} for each eye, {with} depth", runtime.describe()?);
        let pace = Pace::new(settings.quality, render::Quality::for_gpu(&gpu));
        let mirror = Mirror::new(&gpu, settings.headset.mirror, full_size);
        Ok(Self { painter: Painter::new(gpu, pace.quality()), pace, mirror, colour, depth, full_size, stream })
    }

    /// It must be followed by [`Self::draw`] or [`Self::show_nothing`].
    pub fn begin(&mut self) -> Result<()> {
        Ok(self.stream.begin()?)
    }

    pub fn show_nothing(&mut self, timing: &xr::FrameState) -> Result<()> {
        Ok(self.stream.end(timing.predicted_display_time, xr::EnvironmentBlendMode::OPAQUE, &[])?)
    }

    /// Gives the work of a recent frame.
    pub fn draw(
        &mut self,
        timing: &xr::FrameState,
        (views, space, world_from_space): (&[xr::View; 2], &xr::Space, Pose),
        frame: &Frame,
        extras: &Extras,
    ) -> Result<Duration> {
        let size = self.full_size.map(|side| (side as f32 * self.pace.resolution()).round() as u32);
        let cameras = views.each_ref().map(|view| camera_of(view, world_from_space, size));
        let colour = self.colour.acquire()?;
        let depth = self.depth.as_mut().map(Swapchain::acquire).transpose()?;
        let began = Instant::now();
        let canvas = Canvas { cameras: &cameras, colour: &colour, depth: depth.as_ref(), words: false };
        let tally = self.painter.paint(frame, &[canvas], extras)?;
        if let Some(mirror) = &mut self.mirror {
            mirror.copy(&colour, size);
        }
        self.colour.release()?;
        self.depth.as_mut().map(Swapchain::release).transpose()?;
        self.submit(timing, views, space, size)?;

        let nanoseconds = |count: i64| Duration::from_nanos(count.max(0) as u64);
        let period = nanoseconds(timing.predicted_display_period.as_nanos());
        self.pace.observe(&tally, nanoseconds(timing.predicted_display_time.as_nanos()), period);
        self.painter.set_quality(self.pace.quality());
        if self.painter.gpu.is_software() {
            self.painter.gpu.finish()?;
            std::thread::sleep((began.elapsed() * SOFTWARE_REST).min(LONGEST_REST));
        }
        Ok(tally.cpu.max(tally.gpu.unwrap_or_default()))
    }

    /// A small copy of a recent frame, each time that one has come back from the device.
    pub fn take_mirror_image(&mut self) -> Option<Image> {
        self.mirror.as_mut()?.take()
    }

    fn submit(
        &mut self,
        timing: &xr::FrameState,
        views: &[xr::View; 2],
        space: &xr::Space,
        size: [u32; 2],
    ) -> Result<()> {
        let depths = self.depth.as_ref().map(|depth| {
            [0, 1].map(|eye| xr::sys::CompositionLayerDepthInfoKHR {
                ty: xr::sys::CompositionLayerDepthInfoKHR::TYPE,
                next: std::ptr::null(),
                sub_image: depth.part(eye, size).into_raw(),
                min_depth: 0.0,
                max_depth: 1.0,
                // These are the distances at the least and the greatest depth, and ours is reversed.
                near_z: f32::INFINITY,
                far_z: NEAR,
            })
        });
        let pictures = [0, 1].map(|eye| {
            let picture = xr::CompositionLayerProjectionView::new().pose(views[eye].pose).fov(views[eye].fov);
            let mut raw = picture.sub_image(self.colour.part(eye, size)).into_raw();
            if let Some(depths) = &depths {
                raw.next = (&raw const depths[eye]).cast();
            }
            #[allow(unsafe_code)]
            // SAFETY: the swapchains and `depths` outlive the layer, which is used only by the call below.
            unsafe {
                xr::CompositionLayerProjectionView::from_raw(raw)
            }
        });
        let layer = xr::CompositionLayerProjection::new().space(space).views(&pictures);
        Ok(self.stream.end(timing.predicted_display_time, xr::EnvironmentBlendMode::OPAQUE, &[&layer])?)
    }
}

fn camera_of(view: &xr::View, world_from_space: Pose, size: [u32; 2]) -> Camera {
    let xr::Fovf { angle_left, angle_right, angle_up, angle_down } = view.fov;
    let [left, right, down, up] = [angle_left, angle_right, angle_down, angle_up].map(f32::tan);
    Camera { pose: world_from_space.place(pose_of(view.pose)), tangents: Tangents { left, right, down, up }, size }
}
