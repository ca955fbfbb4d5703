//! Takes the loudspeakers' sound out of the microphone's, with sonora's port of WebRTC's AEC3.

use sonora_aec3::block::Block;
use sonora_aec3::block_processor::BlockProcessor;
use sonora_aec3::config::EchoCanceller3Config;

use super::HEARING_RATE_HZ;
use super::detector::FRAME;
use crate::level::power;

const BLOCK: usize = 64;
/// AEC3 works on the scale of 16-bit samples.
const FULL_SCALE: f32 = 32_768.0;
/// It learns only from a reference at the level of a telephone call, and a room's feeds leave far more headroom.
const REFERENCE_GAIN: f32 = 16.0;
/// 160 ms of the room's response, three times what it takes for a laptop.
const ECHO_PATH_BLOCKS: usize = 40;
/// Nearer loudspeakers are heard before the one that it has locked on to.
const EARLY_SAMPLES: usize = 128;
/// A frame with less of its power left than this was echo.
const LEFT_OF_ECHO: f32 = 0.1;
/// Two poles near 60 Hz take out any offset, which AEC3 does not expect.
const HIGH_PASS_POLE: f32 = 0.976;

pub struct Cancelled {
    pub sound: [f32; FRAME],
    pub is_echo: bool,
}

pub struct Canceller {
    processor: Box<BlockProcessor>,
    heard_filter: HighPass,
    played_filter: HighPass,
}

impl Canceller {
    pub fn new() -> Self {
        let mut config = EchoCanceller3Config::default();
        let filter = &mut config.filter;
        (filter.refined.length_blocks, filter.refined_initial.length_blocks) = (ECHO_PATH_BLOCKS, ECHO_PATH_BLOCKS);
        (filter.coarse.length_blocks, filter.coarse_initial.length_blocks) = (ECHO_PATH_BLOCKS, ECHO_PATH_BLOCKS);
        (config.delay.delay_headroom_samples, config.delay.hysteresis_limit_blocks) = (EARLY_SAMPLES, 2);
        let mut processor = Box::new(BlockProcessor::new(&config, HEARING_RATE_HZ as usize, 1, 1));
        // Only the subtraction is wanted. The suppressor that follows it mutes a trainee who cuts in.
        processor.set_capture_output_usage(false);
        Self { processor, heard_filter: HighPass::default(), played_filter: HighPass::default() }
    }

    /// In frames.
    pub fn delay(&self) -> usize {
        self.processor.get_metrics().delay_ms.max(0) as usize / 16
    }

    pub fn cancel(&mut self, heard: &[f32], played: &[f32]) -> Cancelled {
        let heard: [f32; FRAME] = std::array::from_fn(|index| self.heard_filter.pass(heard[index]));
        let [mut reference, mut capture, mut linear] = [(); 3].map(|()| Block::new(1, 1));
        let mut sound = [0.0; FRAME];
        for start in (0..FRAME).step_by(BLOCK) {
            for offset in 0..BLOCK {
                let played = self.played_filter.pass(played[start + offset]);
                reference.view_mut(0, 0)[offset] = played * REFERENCE_GAIN * FULL_SCALE;
                capture.view_mut(0, 0)[offset] = heard[start + offset] * FULL_SCALE;
            }
            let is_clipped = heard[start..][..BLOCK].iter().any(|sample| sample.abs() > 0.98);
            self.processor.buffer_render(&reference);
            self.processor.process_capture(false, is_clipped, Some(&mut linear), &mut capture);
            sound[start..].iter_mut().zip(linear.view(0, 0)).for_each(|(sample, value)| *sample = value / FULL_SCALE);
        }
        // A filter that is wrong for the moment adds sound.
        let (left, before) = (power(&sound), power(&heard));
        Cancelled { sound: if left < before { sound } else { heard }, is_echo: left < LEFT_OF_ECHO * before }
    }
}

#[derive(Default)]
struct HighPass([f32; 2]);

impl HighPass {
    fn pass(&mut self, sample: f32) -> f32 {
        self.0.iter_mut().fold(sample, |sample, bass| {
            let treble = sample - *bass;
            // The tiny offset keeps silence from sinking into denormal numbers, which are slow.
            *bass += (1.0 - HIGH_PASS_POLE) * treble + 1e-15;
            treble
        })
    }
}
