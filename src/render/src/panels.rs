//! Words and the television's picture on the device, and where each is shown.

use glam::{Vec3, Vec4, vec3};
use protocol::Pose;

use crate::Gpu;
use crate::layouts::Layouts;
use crate::material::{Factors, upload};
use crate::mipmaps::{Content, mipmaps};
use crate::overlay::{Panel, Wording};
use crate::sprite::Sprite;

/// Words in the world are laid out as on a picture of this size.
const PAGE_IN_WORLD: [u32; 2] = [1440, 1080];

pub(crate) struct Placed {
    pub sprite: Sprite,
    pub picture: wgpu::BindGroup,
}

pub(crate) fn bind_picture(gpu: &Gpu, layouts: &Layouts, view: &wgpu::TextureView) -> wgpu::BindGroup {
    Factors::default().bind(gpu, &layouts.material, [view; 2])
}

/// With the left, top, width and height of each of its panels.
struct Page {
    wording: Wording,
    size: [u32; 2],
    panels: Vec<(wgpu::BindGroup, [f32; 4])>,
    is_in_use: bool,
}

/// Text is set only when it changes.
#[derive(Default)]
pub(crate) struct Pages(Vec<Page>);

impl Pages {
    /// Pixel for pixel.
    pub fn flat(&mut self, gpu: &Gpu, layouts: &Layouts, wording: &Wording, size: [u32; 2]) -> Vec<Placed> {
        self.placed(gpu, layouts, wording, size, [vec3(-1.0, 1.0, 0.5), 2.0 * Vec3::X, -2.0 * Vec3::Y], 1.0)
    }

    pub fn in_world(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        wording: &Wording,
        (pose, width): (Pose, f32),
    ) -> Vec<Placed> {
        let height = width * PAGE_IN_WORLD[1] as f32 / PAGE_IN_WORLD[0] as f32;
        let (across, down) = (pose.turn * Vec3::X * width, pose.turn * Vec3::NEG_Y * height);
        self.placed(gpu, layouts, wording, PAGE_IN_WORLD, [pose.position - across / 2.0 - down, across, down], 0.0)
    }

    fn placed(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        wording: &Wording,
        size: [u32; 2],
        [corner, across, down]: [Vec3; 3],
        flatness: f32,
    ) -> Vec<Placed> {
        let index = self.0.iter().position(|page| page.size == size && page.wording == *wording).unwrap_or_else(|| {
            let upload = |Panel { left, top, image }: Panel| {
                let place = [left, top, image.width, image.height].map(|pixels| pixels as f32);
                let mips = if size == PAGE_IN_WORLD { mipmaps(image, Content::Colour) } else { vec![image] };
                (bind_picture(gpu, layouts, &upload(gpu, &mips, true)), place)
            };
            let panels = wording.panels(size).into_iter().map(upload).collect();
            self.0.push(Page { wording: wording.clone(), size, panels, is_in_use: true });
            self.0.len() - 1
        });
        self.0[index].is_in_use = true;
        let (across, down) = (across / size[0] as f32, down / size[1] as f32);
        let place = |(picture, [left, top, width, height]): &(wgpu::BindGroup, [f32; 4])| {
            let centre = (corner + across * (left + width / 2.0) + down * (top + height / 2.0)).extend(flatness);
            let [right, up] = [across * *width, -down * *height].map(|side| side.extend(0.0) / 2.0);
            Placed { sprite: Sprite { centre, right, up, colour: Vec4::ONE }, picture: picture.clone() }
        };
        self.0[index].panels.iter().map(place).collect()
    }

    /// Lets go of those that have not been asked for since the last time.
    pub fn sweep(&mut self) {
        self.0.retain_mut(|page| std::mem::take(&mut page.is_in_use));
    }
}
