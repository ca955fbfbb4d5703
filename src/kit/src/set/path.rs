use glam::{Vec2, Vec3, vec3};

pub fn on_ground(point: Vec2) -> Vec3 {
    vec3(point.x, 0.0, point.y)
}

/// A line over the ground, through one point or more.
pub struct Path {
    points: Vec<Vec2>,
    /// How far along each point lies.
    distances: Vec<f32>,
}

impl Path {
    pub fn new(points: Vec<Vec2>) -> Self {
        let mut distances = vec![0.0];
        for leg in points.windows(2) {
            distances.push(distances[distances.len() - 1] + leg[0].distance(leg[1]));
        }
        Self { points, distances }
    }

    /// With each corner rounded, from at most 15 m before it.
    pub fn curved(corners: &[Vec2]) -> Self {
        let mut points = vec![corners[0]];
        for bend in corners.windows(3) {
            let [from, to] = [bend[0], bend[2]].map(|end| bend[1] + ((end - bend[1]) * 0.49).clamp_length_max(15.0));
            let shares = (0..=6).map(|step| step as f32 / 6.0);
            points.extend(shares.map(|share| from.lerp(bend[1], share).lerp(bend[1].lerp(to, share), share)));
        }
        points.extend(corners[1..].last());
        Self::new(points)
    }

    pub fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// The point this far along it, and this far to its right.
    pub fn beside(&self, along: f32, right: f32) -> Vec2 {
        self.point(along) + self.heading(along).perp() * right
    }

    pub fn heading(&self, along: f32) -> Vec2 {
        (self.point(along + 1.0) - self.point(along - 1.0)).normalize_or(Vec2::NEG_Y)
    }

    fn point(&self, along: f32) -> Vec2 {
        let next = self.distances.partition_point(|distance| *distance <= along);
        if next == 0 || next == self.points.len() {
            return self.points[next.saturating_sub(1)];
        }
        let share = (along - self.distances[next - 1]) / (self.distances[next] - self.distances[next - 1]);
        self.points[next - 1].lerp(self.points[next], share)
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        let to_legs = self.points.windows(2).map(|leg| Self::distance_to_leg(leg, point));
        to_legs.fold(point.distance(self.points[0]), f32::min)
    }

    pub fn distance_to_leg(leg: &[Vec2], point: Vec2) -> f32 {
        let along = leg[1] - leg[0];
        let share = (point - leg[0]).dot(along) / along.length_squared().max(1e-9);
        point.distance(leg[0] + along * share.clamp(0.0, 1.0))
    }

    /// That of the leg that is nearest to the point.
    pub fn heading_by(&self, point: Vec2) -> Vec2 {
        let range = |leg: &[Vec2]| Self::distance_to_leg(leg, point);
        let nearest = self.points.windows(2).min_by(|a, b| range(a).total_cmp(&range(b)));
        nearest.and_then(|leg| (leg[1] - leg[0]).try_normalize()).unwrap_or(Vec2::NEG_Y)
    }
}
