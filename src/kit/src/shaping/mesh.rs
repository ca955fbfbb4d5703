use glam::{Affine3A, Quat, Vec2, Vec3, vec2};
use meshopt::{SimplifyOptions, VertexDataAdapter};
use stage::model::Vertex;

/// Triangles, anticlockwise from outside. Texture coordinates are in metres until an assembly takes them.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

pub(super) fn vertex(position: Vec3, normal: Vec3, uv: Vec2) -> Vertex {
    Vertex { position, normal, uv, colour: [255; 4], openness: 1.0 }
}

impl Mesh {
    pub fn add(&mut self, other: &Self) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&other.vertices);
        self.indices.extend(other.indices.iter().map(|index| first + index));
    }

    pub fn with(mut self, other: Self) -> Self {
        self.add(&other);
        self
    }

    pub fn each(mut self, change: impl FnMut(&mut Vertex)) -> Self {
        self.vertices.iter_mut().for_each(change);
        self
    }

    /// A transform that mirrors keeps the outside out.
    pub fn transformed(mut self, transform: Affine3A) -> Self {
        if transform.matrix3.determinant() < 0.0 {
            self.indices.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
        }
        let for_normals = transform.matrix3.inverse().transpose();
        self.each(|vertex| {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize_or(Vec3::Y);
        })
    }

    pub fn at(self, offset: Vec3) -> Self {
        self.each(|vertex| vertex.position += offset)
    }

    /// About an axis of unit length through the origin, anticlockwise as seen from its tip.
    pub fn turned(self, axis: Vec3, angle_deg: f32) -> Self {
        self.transformed(Affine3A::from_axis_angle(axis, angle_deg.to_radians()))
    }

    /// Turned so that what pointed up points this way.
    pub fn aimed(self, direction: Vec3) -> Self {
        self.transformed(Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Y, direction.normalize_or(Vec3::Y))))
    }

    pub fn scaled(self, scale: Vec3) -> Self {
        self.transformed(Affine3A::from_scale(scale))
    }

    /// Itself and its mirror image across X = 0.
    pub fn paired(self) -> Self {
        self.clone().scaled(Vec3::new(-1.0, 1.0, 1.0)).with(self)
    }

    pub fn inside_out(mut self) -> Self {
        self.indices.chunks_exact_mut(3).for_each(|triangle| triangle.swap(1, 2));
        self.each(|vertex| vertex.normal = -vertex.normal)
    }

    /// Multiplies its colour by one in sRGB.
    pub fn tinted(self, tint: [u8; 3]) -> Self {
        self.shaded(|_| Vec3::from(tint.map(f32::from)) / 255.0)
    }

    /// Multiplies its sRGB colour by a factor that depends on the place.
    pub fn shaded(self, mut factor: impl FnMut(Vec3) -> Vec3) -> Self {
        self.each(|vertex| {
            for (channel, factor) in vertex.colour.iter_mut().zip(factor(vertex.position).to_array()) {
                *channel = (f32::from(*channel) * factor).round() as u8;
            }
        })
    }

    /// Multiplies the share of the sky's light that reaches it.
    pub fn open(self, share: f32) -> Self {
        self.each(|vertex| vertex.openness *= share)
    }

    /// Lays a texture upright on each side and level on each top. It suits flat faces.
    pub fn box_mapped(self) -> Self {
        self.each(|vertex| {
            let (place, normal, size) = (vertex.position, vertex.normal, vertex.normal.abs());
            vertex.uv = if size.y > size.x.max(size.z) + 1e-3 {
                vec2(place.x, place.z * normal.y.signum())
            } else if size.x > size.z + 1e-3 {
                vec2(-place.z * normal.x.signum(), -place.y)
            } else {
                vec2(place.x * normal.z.signum(), -place.y)
            };
        })
    }

    /// Fewer triangles, which stray at most this many metres.
    pub fn simplified(&self, error: f32) -> Self {
        if self.indices.is_empty() {
            return Self::default();
        }
        let positions: Vec<[f32; 3]> = self.vertices.iter().map(|vertex| vertex.position.to_array()).collect();
        let adapter = VertexDataAdapter::new(meshopt::typed_to_bytes(&positions), size_of::<[f32; 3]>(), 0)
            .expect("the stride is that of the positions");
        let options = SimplifyOptions::ErrorAbsolute | SimplifyOptions::Prune;
        let mut indices = meshopt::simplify(&self.indices, &adapter, 0, error, options, None);
        let (mut vertices, mut kept) = (Vec::new(), vec![None; self.vertices.len()]);
        for index in &mut indices {
            let old = *index as usize;
            *index = *kept[old].get_or_insert_with(|| {
                vertices.push(self.vertices[old]);
                vertices.len() as u32 - 1
            });
        }
        Self { vertices, indices }
    }
}

impl FromIterator<Self> for Mesh {
    fn from_iter<I: IntoIterator<Item = Self>>(meshes: I) -> Self {
        meshes.into_iter().fold(Self::default(), Self::with)
    }
}
