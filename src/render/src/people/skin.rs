//! One person's posed vertices on the device.

use std::sync::Arc;

use body::{FACE_UNITS, Joint};
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use wgpu::BufferUsages;

use super::Figure;
use super::model::{LevelBuffers, Model};
use crate::Gpu;
use crate::character::Level;
use crate::layouts::Layouts;

/// The size of `Posed` in `skinning.wgsl`.
pub(crate) const POSED_BYTES: usize = 32;

/// As `Pose` in `skinning.wgsl`, and as long as any device needs between two of them.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Bones([[Vec4; 16]; 12]);

impl Bones {
    pub fn of(Figure { pose, character, .. }: &Figure) -> Self {
        let mut bones = Self::zeroed();
        let (matrices, face) = bones.0.as_flattened_mut().split_at_mut(3 * Joint::COUNT);
        for (joint, rows) in Joint::ALL.into_iter().zip(matrices.as_chunks_mut().0) {
            let all = Mat4::from(pose.skin_matrix(&character.rig, joint)).transpose();
            *rows = [all.x_axis, all.y_axis, all.z_axis];
        }
        bytemuck::cast_slice_mut(face)[..pose.face.len()].copy_from_slice(&pose.face);
        bones
    }
}

/// As the last of `Flesh` in `person.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Person {
    eyes: [Vec4; 2],
    head_right: Vec4,
    head_up: Vec4,
}

impl Person {
    pub fn of(Figure { pose, .. }: &Figure, highlight: f32) -> Self {
        let weight = |name| FACE_UNITS.iter().position(|unit| *unit == name).map_or(0.0, |unit| pose.face[unit]);
        let eye = |joint, blink, down| pose.position(joint).extend(weight(blink) + 0.4 * weight(down));
        let head = pose.rotation(Joint::Head);
        Self {
            eyes: [
                eye(Joint::EyeL, "eyeBlinkLeft", "eyeLookDownLeft"),
                eye(Joint::EyeR, "eyeBlinkRight", "eyeLookDownRight"),
            ],
            head_right: (head * Vec3::X).extend(pose.blush),
            head_up: (head * Vec3::Y).extend(highlight),
        }
    }
}

pub(super) struct Skin {
    pub model: Arc<Model>,
    pub level: usize,
    buffers: LevelBuffers,
    skinning: wgpu::BindGroup,
    posed: wgpu::Buffer,
}

impl Skin {
    /// `bones` holds everyone's.
    pub fn new(gpu: &Gpu, layouts: &Layouts, bones: &wgpu::Buffer, model: Arc<Model>, level: usize) -> Self {
        let bytes = model.character.levels[level].rests.len().max(1) * POSED_BYTES;
        let posed = gpu.empty_buffer(bytes as u64, BufferUsages::STORAGE | BufferUsages::VERTEX);
        let size = wgpu::BufferSize::new(size_of::<Bones>() as u64);
        let own_bones = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: bones, offset: 0, size });
        let buffers = model.buffers(gpu, level).clone();
        let [rests, morphs, output] = [&buffers.rests, &buffers.morphs, &posed].map(wgpu::Buffer::as_entire_binding);
        let skinning = gpu.bind(&layouts.skinning, [own_bones, rests, morphs, output]);
        Self { model, level, buffers, skinning, posed }
    }

    pub fn mesh(&self) -> &Level {
        &self.model.character.levels[self.level]
    }

    /// `slot` says which of the bones are its own.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass, slot: usize) {
        pass.set_bind_group(0, &self.skinning, &[(slot * size_of::<Bones>()) as u32]);
        pass.dispatch_workgroups(self.mesh().rests.len().div_ceil(64) as u32, 1, 1);
    }

    pub fn set_buffers(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.posed.slice(..));
        pass.set_vertex_buffer(1, self.buffers.paints.slice(..));
        pass.set_index_buffer(self.buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}
