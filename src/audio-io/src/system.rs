use std::time::Instant;

use mixer::{Audio, Control, Meters, Setup, TestSignal};
use protocol::{ClauseId, Snapshot, Time};
use venue::{Bus, Sound};

use crate::reopening::Reopening;
use crate::{DeviceError, Output};

/// All of a venue's loudspeakers and headphones. A device that fails is reopened when it returns, and nothing here
/// waits for that.
pub struct SoundSystem {
    devices: Vec<Device>,
    meters: Meters,
}

struct Device {
    setup: Setup,
    speed: f64,
    state: State,
    /// It outlasts its output, and so keeps the clauses for the next one.
    control: Option<Control>,
    earlier_dropouts: u64,
}

enum State {
    Playing(Output),
    Away { cause: String, reopening: Reopening<(Output, Control)> },
}

impl SoundSystem {
    /// It fails only if no device opens. `speed` is 1 unless the exercise is hurried.
    pub fn open(setup: Setup, speed: f64) -> Result<Self, DeviceError> {
        let open = |setup: Setup| (Output::open(setup.sound.device.as_deref(), setup.clone(), speed), setup);
        let attempts: Vec<_> = setup.for_each_device().into_iter().map(open).collect();
        if let Some((Err(error), _)) = attempts.first().filter(|_| attempts.iter().all(|(opened, _)| opened.is_err())) {
            return Err(error.clone());
        }
        let device = |(opened, setup): (Result<(Output, Control), DeviceError>, Setup)| {
            let (state, control) = match opened {
                Ok((output, control)) => (State::Playing(output), Some(control)),
                Err(error) => (State::away(error.to_string(), None, &setup, speed), None),
            };
            Device { setup, speed, state, control, earlier_dropouts: 0 }
        };
        Ok(Self { devices: attempts.into_iter().map(device).collect(), meters: setup.meters })
    }

    /// Lets go of devices that have failed, and takes on those that are back. Call it many times a second.
    pub fn poll(&mut self) {
        self.devices = std::mem::take(&mut self.devices).into_iter().map(Device::tended).collect();
    }

    /// Such as "JACK, 12 channels at 48000 Hz", for each device that plays.
    pub fn descriptions(&self) -> Vec<&str> {
        self.outputs().map(Output::description).collect()
    }

    /// Why each device that is away is so.
    pub fn failures(&self) -> Vec<&str> {
        let causes = self.devices.iter().filter_map(|device| match &device.state {
            State::Away { cause, .. } => Some(cause.as_str()),
            State::Playing(_) => None,
        });
        causes.collect()
    }

    /// How the devices that play fall short of the venue.
    pub fn shortfalls(&self) -> Vec<&str> {
        self.outputs().filter_map(Output::notice).collect()
    }

    pub fn dropouts(&self) -> u64 {
        let earlier: u64 = self.devices.iter().map(|device| device.earlier_dropouts).sum();
        earlier + self.outputs().map(Output::dropouts).sum::<u64>()
    }

    pub fn meters(&self) -> &Meters {
        &self.meters
    }

    /// See [`Output::take_played`]. It is that of the first device, which has the loudspeakers if there are any.
    pub fn take_played(&mut self) -> Option<(Vec<f32>, u32)> {
        if let State::Playing(output) = &mut self.devices.first_mut()?.state {
            Some(output.take_played())
        } else {
            None
        }
    }

    /// See [`mixer::AudibleTime`]. It is that of the first device that plays.
    pub fn audible_time(&self) -> Option<Time> {
        self.devices.iter().find(|device| device.output().is_some())?.control.as_ref()?.audible_time().get()
    }

    /// See [`Control::begin`]. It takes only the stage and the sounds of the setup, and starts a new dose.
    pub fn begin(&mut self, next: &Setup) {
        self.meters.forget_dose();
        for Device { setup, control, .. } in &mut self.devices {
            (setup.stage, setup.sounds) = (next.stage.clone(), next.sounds.clone());
            control.iter_mut().for_each(|control| control.begin(&setup.stage, &setup.sounds));
        }
    }

    pub fn set_pace(&mut self, pace: f64) {
        self.controls().for_each(|control| control.set_pace(pace));
    }

    pub fn add_clause(&mut self, clause: ClauseId, samples: &[f32], sample_rate: u32) {
        self.controls().for_each(|control| control.add_clause(clause, samples, sample_rate));
    }

    pub fn has_clause(&self, clause: ClauseId) -> bool {
        self.devices.iter().flat_map(|device| &device.control).all(|control| control.has_clause(clause))
    }

    pub fn update(&mut self, snapshot: &Snapshot) {
        self.controls().for_each(|control| control.update(snapshot));
    }

    pub fn fader_db(&self, bus: Bus) -> f32 {
        self.devices.iter().flat_map(|device| &device.control).next().map_or(0.0, |control| control.fader_db(bus))
    }

    pub fn set_fader(&mut self, bus: Bus, level_db: f32) {
        self.controls().for_each(|control| control.set_fader(bus, level_db));
    }

    /// See [`Control::retune`].
    pub fn retune(&mut self, sound: &Sound) {
        let Some(first) = self.devices.first() else { return };
        let setups = Setup { sound: sound.clone(), ..first.setup.clone() }.for_each_device();
        for (device, setup) in self.devices.iter_mut().zip(setups) {
            device.setup = setup;
            device.retune();
        }
    }

    /// Plays the calibrating noise until the next test. Loudspeakers count from 0 as the venue lists them, and the
    /// headphones' left and right ear follow.
    pub fn test_noise(&mut self, loudspeaker: usize) {
        self.test(loudspeaker, |_| TestSignal::Noise);
    }

    pub fn test_clip(&mut self, loudspeaker: usize, audio: &Audio) {
        self.test(loudspeaker, |_| TestSignal::Clip(audio));
    }

    /// A click for a flash that is drawn at this moment, which should be a few tenths of a second off. It is heard
    /// later by the venue's picture delay, so the two meet when that is right.
    pub fn test_click(&mut self, loudspeaker: usize, flash_drawn: Instant) {
        let delay_s = self.devices.first().map_or(0.0, |device| device.setup.sound.picture_delay_ms / 1000.0);
        self.test(loudspeaker, |output| TestSignal::Click {
            frame: output.frame_heard_at(flash_drawn, delay_s.into()),
        });
    }

    pub fn stop_test(&mut self) {
        self.controls().for_each(Control::stop_test);
    }

    fn test<'a>(&mut self, loudspeaker: usize, signal: impl Fn(&Output) -> TestSignal<'a>) {
        let mut first = 0;
        for Device { setup, state, control, .. } in &mut self.devices {
            if let (State::Playing(output), Some(control)) = (&state, control) {
                control.start_test(loudspeaker.wrapping_sub(first), signal(output));
            }
            first += setup.sound.layout.channels();
        }
    }

    fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.devices.iter().filter_map(Device::output)
    }

    fn controls(&mut self) -> impl Iterator<Item = &mut Control> {
        self.devices.iter_mut().flat_map(|device| &mut device.control)
    }
}

impl Device {
    fn output(&self) -> Option<&Output> {
        if let State::Playing(output) = &self.state { Some(output) } else { None }
    }

    fn tended(mut self) -> Self {
        match self.state {
            State::Playing(output) if output.failure().is_some() => {
                self.earlier_dropouts += output.dropouts();
                self.state = State::away(output.failure().unwrap_or_default(), Some(output), &self.setup, self.speed);
            }
            State::Playing(_) => {}
            State::Away { ref reopening, .. } => {
                if let Some((output, mut control)) = reopening.poll() {
                    control.begin(&self.setup.stage, &self.setup.sounds);
                    self.control.take().into_iter().for_each(|earlier| control.take_over(earlier));
                    (self.state, self.control) = (State::Playing(output), Some(control));
                    self.retune();
                }
            }
        }
        self
    }

    fn retune(&mut self) {
        if let (State::Playing(output), Some(control)) = (&self.state, &mut self.control) {
            control.retune(&self.setup.fitted_to(output.channels()).0.sound);
        }
    }
}

impl State {
    fn away(cause: String, failed: Option<Output>, setup: &Setup, speed: f64) -> Self {
        let (setup, was_jack) = (setup.clone(), failed.as_ref().is_some_and(Output::is_jack));
        let reopening = Reopening::start(failed, move || Output::open_again(&setup, speed, was_jack).ok());
        Self::Away { cause, reopening }
    }
}
