use glam::{Vec2, Vec3, vec2, vec3};

/// A direction from which a machine is drawn, as on a plan. Outlines are in Z and Y from the sides, in Z and X from
/// the top, and in X and Y from the ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Left,
    Right,
    Top,
    Front,
    Back,
}

pub const SIDES: &[View] = &[View::Left, View::Right];
pub const TOP: &[View] = &[View::Top];
pub const FRONT: &[View] = &[View::Front];
pub const BACK: &[View] = &[View::Back];

impl View {
    pub const ALL: [Self; 5] = [Self::Left, Self::Right, Self::Top, Self::Front, Self::Back];

    /// The one that sees a face best. An underside counts as a top.
    pub fn of(normal: Vec3) -> Self {
        let size = normal.abs();
        match (size.y > 1.05 * size.x.max(size.z), size.x > size.z) {
            (true, _) => Self::Top,
            (_, true) if normal.x < 0.0 => Self::Left,
            (_, true) => Self::Right,
            _ if normal.z < 0.0 => Self::Front,
            _ => Self::Back,
        }
    }

    pub fn towards_viewer(self) -> Vec3 {
        [Vec3::NEG_X, Vec3::X, Vec3::Y, Vec3::NEG_Z, Vec3::Z][self as usize]
    }

    pub fn flat(self, point: Vec3) -> Vec2 {
        match self {
            Self::Left | Self::Right => vec2(point.z, point.y),
            Self::Top => vec2(point.z, point.x),
            Self::Front | Self::Back => point.truncate(),
        }
    }

    /// The point that lies this far towards the viewer.
    pub fn solid(self, flat: Vec2, depth: f32) -> Vec3 {
        let on_plane = match self {
            Self::Left | Self::Right => vec3(0.0, flat.y, flat.x),
            Self::Top => vec3(flat.y, 0.0, flat.x),
            Self::Front | Self::Back => flat.extend(0.0),
        };
        on_plane + self.towards_viewer() * depth
    }

    /// The signs that turn flat coordinates into the viewer's right and down.
    pub fn reading(self) -> Vec2 {
        match self {
            Self::Left | Self::Top | Self::Back => vec2(1.0, -1.0),
            Self::Right | Self::Front => vec2(-1.0, -1.0),
        }
    }
}
