//! Vector-base amplitude panning (Pulkki, 1997), with imaginary loudspeakers wherever the real ones leave a hole.

mod holes;
mod hull;

use glam::{DMat3, DVec3, Vec3};
use venue::Loudspeaker;

/// Gives any direction gains whose squares sum to one, on any layout.
pub struct Panner {
    channels: usize,
    corners: Vec<Corner>,
    triangles: Vec<Triangle>,
}

/// A real or imaginary loudspeaker.
struct Corner {
    direction: DVec3,
    /// The channels that play it, with their shares.
    channels: Vec<(usize, f64)>,
    /// Whether it stands in a hole, where there is nothing to play from.
    in_hole: bool,
}

struct Triangle {
    corners: [usize; 3],
    gains_from_direction: DMat3,
}

impl Panner {
    pub fn new(loudspeakers: &[Loudspeaker]) -> Self {
        let mut corners: Vec<Corner> = (loudspeakers.iter().enumerate())
            .filter(|(_, loudspeaker)| !loudspeaker.subwoofer)
            .map(|(channel, loudspeaker)| Corner {
                direction: loudspeaker.direction().as_dvec3().normalize(),
                channels: vec![(channel, 1.0)],
                in_hole: false,
            })
            .collect();
        let real: Vec<DVec3> = corners.iter().map(|corner| corner.direction).collect();
        for direction in holes::find(&real) {
            let channels = blend(holes::stand_ins(&real, direction).map(|(index, share)| (&corners[index], share)));
            corners.push(Corner { direction, channels, in_hole: true });
        }

        let mut triples = Vec::new();
        for face in hull::faces(&corners.iter().map(|corner| corner.direction).collect::<Vec<_>>()) {
            if let [a, b, c] = face[..] {
                triples.push([a, b, c]);
                continue;
            }
            // Either diagonal of a square would favour one side, so a larger face gets a corner in its middle.
            triples.extend((0..face.len()).map(|side| [face[side], face[(side + 1) % face.len()], corners.len()]));
            let direction = face.iter().map(|&index| corners[index].direction).sum::<DVec3>().normalize();
            let channels = blend(face.iter().map(|&index| (&corners[index], 1.0)));
            corners.push(Corner { direction, channels, in_hole: false });
        }
        let triangles = (triples.into_iter())
            .map(|triple| (triple, DMat3::from_cols_array_2d(&triple.map(|index| corners[index].direction.to_array()))))
            .filter(|(_, base)| base.determinant().abs() > 1e-9)
            .map(|(corners, base)| Triangle { corners, gains_from_direction: base.inverse() })
            .collect();
        Self { channels: loudspeakers.len(), corners, triangles }
    }

    /// One gain for each loudspeaker, and 0 for subwoofers. −Z is ahead, X to the right and Y up.
    pub fn gains(&self, direction: Vec3) -> Vec<f32> {
        let mut gains = vec![0.0; self.channels];
        self.add_weights(direction, &mut gains);
        let length = gains.iter().map(|gain| gain * gain).sum::<f32>().sqrt().max(f32::MIN_POSITIVE);
        gains.into_iter().map(|gain| gain / length).collect()
    }

    /// Adds gains in the right proportions, whose power is only roughly one.
    pub(crate) fn add_weights(&self, direction: Vec3, gains: &mut [f32]) {
        let direction = direction.normalize_or(Vec3::NEG_Z).as_dvec3();
        let candidates = self.triangles.iter().map(|triangle| (triangle, triangle.gains_from_direction * direction));
        let holding = candidates.clone().find(|(_, weights)| weights.cmpge(DVec3::splat(-1e-9)).all());
        let nearest = || candidates.max_by(|a, b| a.1.min_element().total_cmp(&b.1.min_element()));
        let Some((triangle, weights)) = holding.or_else(nearest) else { return };
        for (&index, weight) in triangle.corners.iter().zip(weights.normalize().to_array()) {
            let corner = &self.corners[index];
            // A hole counts for little until a source is deep in it. So someone kneeling below a ring of
            // loudspeakers is heard from their side of it, not from all round.
            let weight = match weight {
                ..1e-6 => continue,
                _ if corner.in_hole => weight * weight / 2.0,
                _ => weight,
            };
            corner.channels.iter().for_each(|&(channel, share)| gains[channel] += (weight * share) as f32);
        }
    }
}

/// The channels of several corners together, scaled to about unit power.
fn blend<'a>(parts: impl Iterator<Item = (&'a Corner, f64)>) -> Vec<(usize, f64)> {
    let shares: Vec<(usize, f64)> = parts
        .flat_map(|(corner, weight)| corner.channels.iter().map(move |&(channel, share)| (channel, share * weight)))
        .collect();
    let length = shares.iter().map(|(_, share)| share * share).sum::<f64>().sqrt();
    shares.into_iter().map(|(channel, share)| (channel, share / length)).collect()
}

#[cfg(test)]
mod tests;
