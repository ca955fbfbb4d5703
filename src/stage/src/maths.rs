//! The easing and the chance that models, poses and pictures are all made with.

/// From 0 at `from` to 1 at `to`, level at both ends and held beyond them. Either may be the greater.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = if from == to { f32::from(value >= to) } else { ((value - from) / (to - from)).clamp(0.0, 1.0) };
    share * share * (3.0 - 2.0 * share)
}

/// SplitMix64: the number at this place, from 0, in a seed's stream. It is the same on any machine.
#[inline]
pub fn random_bits(seed: u64, place: u64) -> u64 {
    let bits = seed.wrapping_add(place.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// As [`random_bits`], from 0 up to 1.
#[inline]
pub fn random_share(seed: u64, place: u64) -> f32 {
    (random_bits(seed, place) >> 40) as f32 / (1 << 24) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every set and every person's habits follow from these.
    #[test]
    fn the_stream_is_that_of_splitmix64() {
        let stream = [0, 1, 2].map(|place| random_bits(0, place));
        assert_eq!(stream, [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4, 0x06c4_5d18_8009_454f]);
    }

    #[test]
    fn a_ramp_runs_either_way_and_one_of_no_length_is_a_step() {
        let values = [0.0, 1.5, 2.0, 4.0];
        assert_eq!(values.map(|value| ramp(1.0, 3.0, value)), [0.0, 0.15625, 0.5, 1.0]);
        assert_eq!(values.map(|value| ramp(3.0, 1.0, value)), [1.0, 0.84375, 0.5, 0.0]);
        assert_eq!(values.map(|value| ramp(2.0, 2.0, value)), [0.0, 0.0, 1.0, 1.0]);
    }
}
