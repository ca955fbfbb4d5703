//! Each way of drawing, and the state of the device that it needs.

use wgpu::CompareFunction::{Always, Greater, GreaterEqual};
use wgpu::VertexStepMode::{Instance as EachInstance, Vertex as EachVertex};
use wgpu::{VertexBufferLayout, vertex_attr_array};

use crate::character::{Finish, Paint};
use crate::people::{POSED_BYTES, Person};
use crate::scenery::{Corner, Instance};
use crate::sprite::Sprite;

/// The numbers are those of `COVER` in `frame.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Coat {
    Opaque,
    Cutout,
    Decal,
    Clear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Surface {
    pub coat: Coat,
    pub is_two_sided: bool,
    pub has_relief: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Program {
    Scenery(Surface),
    Person(Finish),
    SceneryCaster {
        is_cutout: bool,
    },
    PersonCaster {
        is_cutout: bool,
    },
    /// Depths alone, which keep the ground from being drawn there.
    Opening,
    Sky,
    Mark,
    Puff,
    /// Over everything.
    Panel,
    /// A panel that stands in the world, and has depth.
    Screen,
    DepthCopy,
    Occlusion,
}

type Buffers = &'static [Option<VertexBufferLayout<'static>>];

const fn buffer<T>(
    step_mode: wgpu::VertexStepMode,
    attributes: &'static [wgpu::VertexAttribute],
) -> Option<VertexBufferLayout<'static>> {
    Some(VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

const SCENERY: Buffers = &[
    buffer::<Corner>(
        EachVertex,
        &vertex_attr_array![0 => Float32x3, 1 => Snorm16x4, 2 => Float32x2, 3 => Unorm8x4, 4 => Float16x4],
    ),
    buffer::<Instance>(
        EachInstance,
        &vertex_attr_array![5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4, 9 => Unorm8x4, 10 => Float32x2],
    ),
];
const PEOPLE: Buffers = &[
    buffer::<[u8; POSED_BYTES]>(EachVertex, &vertex_attr_array![0 => Float32x4, 1 => Float32x3]),
    buffer::<Paint>(EachVertex, &vertex_attr_array![2 => Float32x2, 3 => Unorm16x4, 4 => Unorm16x2]),
    buffer::<Person>(EachInstance, &vertex_attr_array![5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4]),
];
const SPRITES: Buffers = &[buffer::<Sprite>(
    EachInstance,
    &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4],
)];

/// Which groups of bindings a program reads.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reads {
    /// The first so many of the frame, a material, the light and the depths.
    Groups(usize),
    Depths,
}

pub(crate) struct Recipe {
    pub vertex: &'static str,
    pub fragment: Option<&'static str>,
    pub buffers: Buffers,
    pub reads: Reads,
    pub surface: Surface,
    pub class: u8,
    pub depth_test: wgpu::CompareFunction,
    pub is_strip: bool,
    /// Towards the eye, by this many times a pixel's change of depth.
    pub slope_bias: f32,
}

impl Program {
    pub fn recipe(self) -> Recipe {
        let plain = |coat| Surface { coat, is_two_sided: true, has_relief: false };
        let of = |vertex, fragment, buffers, groups, surface| Recipe {
            vertex,
            fragment: Some(fragment),
            buffers,
            reads: Reads::Groups(groups),
            surface,
            class: 0,
            depth_test: Greater,
            is_strip: false,
            slope_bias: 0.0,
        };
        let caster = |vertex, buffers, is_cutout: bool| Recipe {
            fragment: is_cutout.then_some("caster_fragment"),
            slope_bias: -1.5,
            ..of(vertex, "", buffers, 1 + usize::from(is_cutout), plain(Coat::Opaque))
        };
        let sprite = |vertex, fragment, groups, coat| Recipe {
            is_strip: true,
            ..of(vertex, fragment, SPRITES, groups, plain(coat))
        };
        let whole = |fragment| Recipe {
            reads: Reads::Depths,
            depth_test: Always,
            ..of("whole_vertex", fragment, &[], 0, plain(Coat::Opaque))
        };
        match self {
            Self::Scenery(surface) => Recipe {
                slope_bias: if surface.coat == Coat::Decal { 0.25 } else { 0.0 },
                ..of("scenery_vertex", "scenery_fragment", SCENERY, 3, surface)
            },
            Self::Person(Finish { is_masked, class, is_two_sided, has_relief }) => {
                let coat = if is_masked { Coat::Cutout } else { Coat::Opaque };
                let surface = Surface { coat, is_two_sided, has_relief };
                Recipe { class: class as u8, ..of("person_vertex", "person_fragment", PEOPLE, 3, surface) }
            }
            Self::SceneryCaster { is_cutout } => caster("scenery_caster_vertex", SCENERY, is_cutout),
            Self::PersonCaster { is_cutout } => caster("person_caster_vertex", &PEOPLE[..2], is_cutout),
            Self::Opening => {
                Recipe { slope_bias: 0.25, ..of("opening_vertex", "opening_fragment", SCENERY, 1, plain(Coat::Opaque)) }
            }
            Self::Sky => {
                Recipe { depth_test: GreaterEqual, ..of("sky_vertex", "sky_fragment", &[], 3, plain(Coat::Opaque)) }
            }
            Self::Mark => Recipe { slope_bias: 0.25, ..sprite("mark_vertex", "mark_fragment", 1, Coat::Clear) },
            Self::Puff => sprite("puff_vertex", "puff_fragment", 4, Coat::Clear),
            Self::Panel => Recipe { depth_test: Always, ..sprite("panel_vertex", "panel_fragment", 2, Coat::Clear) },
            Self::Screen => sprite("panel_vertex", "panel_fragment", 2, Coat::Opaque),
            Self::DepthCopy => whole("depth_fragment"),
            Self::Occlusion => whole("occlusion_fragment"),
        }
    }
}
