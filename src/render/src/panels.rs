//! Words and the television's picture on the device, and where each is shown.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};
use protocol::Pose;

use crate::headroom::lift;
use crate::layouts::Layouts;
use crate::material::{Factors, upload};
use crate::mipmaps::{Content, mipmaps};
use crate::overlay::{Panel, Wording};
use crate::sprite::Sprite;
use crate::{Camera, Gpu};

/// Words in the world are laid out as on a picture of this size.
const PAGE_IN_WORLD: [u32; 2] = [1440, 1080];

pub(crate) struct Placed {
    pub sprite: Sprite,
    pub picture: wgpu::BindGroup,
}

pub(crate) fn bind_picture(gpu: &Gpu, layouts: &Layouts, view: &wgpu::TextureView) -> wgpu::BindGroup {
    Factors::default().bind(gpu, &layouts.material, [view; 2])
}

/// With the left, top, width and height of each of its panels, and whether it is a caption.
struct Page {
    wording: Wording,
    size: [u32; 2],
    panels: Vec<(wgpu::BindGroup, [f32; 4], bool)>,
    is_in_use: bool,
}

/// Text is set only when it changes.
#[derive(Default)]
pub(crate) struct Pages(Vec<Page>);

impl Pages {
    /// Pixel for pixel. Captions rise clear of the space between these points of the world.
    pub fn flat(
        &mut self,
        device: (&Gpu, &Layouts),
        wording: &Wording,
        camera: &Camera,
        clear: &[Vec3],
    ) -> Vec<Placed> {
        let on_page = |point: &Vec3| {
            let clip = camera.clip_from_world() * point.extend(1.0);
            (clip.w > 0.0).then(|| (vec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0)
        };
        let sides = [vec3(-1.0, 1.0, 0.5), 2.0 * Vec3::X, -2.0 * Vec3::Y];
        self.placed(device, wording, camera.size, (sides, 1.0), clear.iter().filter_map(on_page))
    }

    pub fn in_world(
        &mut self,
        device: (&Gpu, &Layouts),
        wording: &Wording,
        (pose, width): (Pose, f32),
        (head, clear): (Vec3, &[Vec3]),
    ) -> Vec<Placed> {
        let height = width * PAGE_IN_WORLD[1] as f32 / PAGE_IN_WORLD[0] as f32;
        let (across, down) = (pose.turn * Vec3::X * width, pose.turn * Vec3::NEG_Y * height);
        let corner = pose.position - across / 2.0 - down;
        let on_page = |point: &Vec3| {
            let reach = (corner - head).dot(pose.forward()) / (point - head).dot(pose.forward());
            let offset = head + (point - head) * reach - corner;
            (reach > 0.0).then(|| vec2(offset.dot(across) / (width * width), offset.dot(down) / (height * height)))
        };
        self.placed(device, wording, PAGE_IN_WORLD, ([corner, across, down], 0.0), clear.iter().filter_map(on_page))
    }

    fn placed(
        &mut self,
        (gpu, layouts): (&Gpu, &Layouts),
        wording: &Wording,
        size: [u32; 2],
        ([corner, across, down], flatness): ([Vec3; 3], f32),
        to_keep_clear: impl Iterator<Item = Vec2>,
    ) -> Vec<Placed> {
        let index = self.0.iter().position(|page| page.size == size && page.wording == *wording).unwrap_or_else(|| {
            let upload = |Panel { left, top, image, is_caption }: Panel| {
                let place = [left, top, image.width, image.height].map(|pixels| pixels as f32);
                let mips = if size == PAGE_IN_WORLD { mipmaps(image, Content::Colour) } else { vec![image] };
                (bind_picture(gpu, layouts, &upload(gpu, &mips, true)), place, is_caption)
            };
            let panels = wording.panels(size).into_iter().map(upload).collect();
            self.0.push(Page { wording: wording.clone(), size, panels, is_in_use: true });
            self.0.len() - 1
        });
        self.0[index].is_in_use = true;
        let (across, down) = (across / size[0] as f32, down / size[1] as f32);
        let pixels = vec2(size[0] as f32, size[1] as f32);
        let captions = self.0[index].panels.iter().filter(|(.., is_caption)| *is_caption);
        let boxes =
            captions.map(|&(_, [left, top, width, height], _)| [vec2(left, top), vec2(left + width, top + height)]);
        let all = boxes.reduce(|[least, most], [from, to]| [least.min(from), most.max(to)]);
        let rise = all.map_or(0.0, |all| (lift(all.map(|corner| corner / pixels), to_keep_clear) * pixels.y).round());
        let place = |(picture, [left, top, width, height], is_caption): &(wgpu::BindGroup, [f32; 4], bool)| {
            let top = if *is_caption { top - rise } else { *top };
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
