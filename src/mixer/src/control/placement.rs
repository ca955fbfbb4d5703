use glam::{Quat, Vec3};
use protocol::direction_of_yaw;

use crate::frame::Route;
use crate::head::{self, DIRECTIONS};
use crate::setup::Outlet;
use crate::{Head, Panner};

/// A sound from all around is read at up to this many places at once, so that it does not fuse into one direction.
const MOST_READINGS: usize = 6;
/// On headphones the readings stand in the world at these azimuths, so that they stay put as the head turns.
const AROUND_DEG: [f32; 4] = [50.0, -50.0, 130.0, -130.0];
/// A source narrower than this share of its distance is a point.
const POINT_LIKE: f32 = 0.1;

/// Shares a source out among an outlet's loudspeakers, or among the directions that its headphones imitate.
pub(super) struct Placement {
    panner: Panner,
    channels: usize,
    full_range: Vec<usize>,
    /// For each direction, on headphones.
    interaural_s: Option<[f32; DIRECTIONS]>,
}

impl Placement {
    pub fn new(outlet: &Outlet, head: &Head) -> Self {
        let loudspeakers = if outlet.is_worn() { head::directions() } else { outlet.layout.loudspeakers().to_vec() };
        Self {
            panner: Panner::new(&loudspeakers),
            channels: loudspeakers.len(),
            full_range: outlet.full_range(),
            interaural_s: outlet.is_worn().then(|| std::array::from_fn(|direction| head.interaural_s(direction))),
        }
    }

    /// The offset is in the listener's frame: −Z ahead, X to the right.
    pub fn towards(&self, offset: Vec3, width_m: f32, gain: f32) -> Route {
        let mut route = Route { gain, ..Route::SILENT };
        let gains = &mut route.gains[..self.channels];
        if width_m > POINT_LIKE * offset.length() {
            self.spread(offset, width_m, gains);
        } else {
            self.panner.add_weights(offset, gains);
        }
        // Loudspeakers add in power. An ear's responses are in step with each other, so they add in amplitude.
        let size = match &self.interaural_s {
            None => gains.iter().map(|gain| gain * gain).sum::<f32>().sqrt(),
            Some(delays_s) => {
                let sum: f32 = gains.iter().sum();
                route.interaural_s =
                    gains.iter().zip(delays_s).map(|(gain, delay_s)| gain * delay_s).sum::<f32>() / sum;
                sum
            }
        };
        gains.iter_mut().for_each(|share| *share *= gain / size);
        route
    }

    /// Pans to its six ends, which add in power. They do not turn with it, so nothing jumps as it passes overhead.
    fn spread(&self, offset: Vec3, width_m: f32, gains: &mut [f32]) {
        for end in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let mut weights = Route::SILENT.gains;
            self.panner.add_weights(offset + end * width_m / 2.0, &mut weights);
            gains.iter_mut().zip(weights).for_each(|(power, weight)| *power += weight * weight);
        }
        gains.iter_mut().for_each(|power| *power = power.sqrt());
    }

    /// One route for each reading.
    pub fn all_around(&self, listener_from_world: Quat, gain: f32) -> Vec<Route> {
        if self.interaural_s.is_some() {
            let gain = gain / (AROUND_DEG.len() as f32).sqrt();
            return AROUND_DEG.map(|yaw| self.towards(listener_from_world * direction_of_yaw(yaw), 0.0, gain)).into();
        }
        let readings = MOST_READINGS.min(self.full_range.len());
        let mut routes = vec![Route { gain: gain / (readings as f32).sqrt(), ..Route::SILENT }; readings];
        for (index, &channel) in self.full_range.iter().enumerate() {
            routes[index % readings].gains[channel] = gain / (self.full_range.len() as f32).sqrt();
        }
        routes
    }
}
