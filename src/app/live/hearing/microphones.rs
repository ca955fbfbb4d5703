use anyhow::Result;
use audio_io::Microphone;
use protocol::Id;
use remote::{Check, Standing};
use speech::MicrophoneMode;

use super::ear::Ear;
use crate::live::Notices;

/// The venue's microphones. All are metered. One is the trainee's, and others may be companions': people in the room
/// who play further roles.
pub struct Microphones {
    devices: Vec<Device>,
    /// The device and the ear on it.
    in_use: (usize, usize),
    companions: Vec<Id>,
}

struct Device {
    microphone: Microphone,
    /// One for each of the channels that it reads.
    ears: Vec<Ear>,
    /// The notice that stands while it is away.
    absence: Option<String>,
}

/// What the trainee's microphone has to report.
pub enum Reading {
    Samples(Vec<f32>),
    Failed(String),
}

impl Microphones {
    /// It fails only if none opens.
    pub fn open(settings: &venue::Microphone, mode: MicrophoneMode, notices: &mut Notices) -> Result<Self> {
        // A sound card may be opened only once, so those who share one share its stream.
        let mut inputs: Vec<_> = settings.inputs.iter().collect();
        inputs.sort_by_key(|input| settings.inputs.iter().position(|first| first.device == input.device));
        let (mut devices, mut faults) = (Vec::new(), Vec::new());
        for sharing in inputs.chunk_by(|one, next| one.device == next.device) {
            match Device::open(sharing, mode, settings.pause_ms) {
                Ok(device) => devices.push(device),
                Err(cause) => faults.push(cause),
            }
        }
        if devices.is_empty() {
            return Err(faults.remove(0));
        }
        faults.iter().for_each(|cause| notices.add(format!("A microphone is missing: {cause}")));
        Ok(Self { devices, in_use: (0, 0), companions: Vec::new() })
    }

    /// Takes this role's, or else the first. Gives whether it is meant for the role.
    pub fn choose(&mut self, role: &Id) -> bool {
        let is_meant = |ear: &Ear| ear.role.as_ref().is_none_or(|own| own == role);
        let mut devices = self.devices.iter().enumerate();
        let meant = devices.find_map(|(index, device)| Some((index, device.ears.iter().position(is_meant)?)));
        self.in_use = meant.unwrap_or_default();
        meant.is_some()
    }

    pub fn ear(&mut self) -> &mut Ear {
        &mut self.devices[self.in_use.0].ears[self.in_use.1]
    }

    /// Listens also to those of the other microphones whose roles can be played. Call it after [`Self::choose`].
    pub fn choose_companions(&mut self, can_be_played: impl Fn(&Id) -> bool) {
        let own = self.ear().role.clone();
        let roles = self.devices.iter().flat_map(|device| &device.ears).filter_map(|ear| ear.role.clone());
        self.companions = roles.filter(|role| Some(role) != own.as_ref() && can_be_played(role)).collect();
    }

    pub fn companions(&mut self) -> impl Iterator<Item = (Id, &mut Ear)> {
        let (ears, roles) = (self.devices.iter_mut().flat_map(|device| &mut device.ears), &self.companions);
        ears.filter_map(|ear| Some((ear.role.clone().filter(|role| roles.contains(role))?, ear)))
    }

    /// Of the trainee's and the companions', as far as they work.
    pub fn loudest_db(&self) -> f32 {
        let ears = self.devices.iter().filter(|device| device.absence.is_none()).flat_map(|device| &device.ears);
        let ears = ears.filter(|ear| self.is_companion_s(ear)).chain(self.working_ear());
        ears.map(|ear| ear.loudness_db).fold(f32::MIN, f32::max)
    }

    fn is_companion_s(&self, ear: &Ear) -> bool {
        ear.role.as_ref().is_some_and(|role| self.companions.contains(role))
    }

    /// Nothing while it is away.
    pub fn working_ear(&self) -> Option<&Ear> {
        let device = &self.devices[self.in_use.0];
        device.absence.is_none().then(|| &device.ears[self.in_use.1])
    }

    pub fn read(&mut self, notices: &mut Notices) -> Reading {
        let mut reading = Reading::Samples(Vec::new());
        for (index, device) in self.devices.iter_mut().enumerate() {
            let in_use = (index == self.in_use.0).then_some(self.in_use.1);
            if let Some(trainee_s) = device.read(in_use, notices) {
                reading = trainee_s;
            }
        }
        reading
    }

    pub fn readiness(&self) -> Vec<Check> {
        let mut checks = Vec::new();
        for (index, device) in self.devices.iter().enumerate() {
            for (place, ear) in device.ears.iter().enumerate() {
                let (standing, state) = ear.standing();
                let (standing, detail) = match device.microphone.failure() {
                    Some(cause) => (Standing::Failed, cause),
                    None => (standing, format!("{} {state}", device.microphone.description())),
                };
                let whose = ear.role.as_ref().map_or(String::new(), |role| format!("{role}: "));
                checks.push(match (index, place) == self.in_use {
                    true => Check { name: "microphone", standing, detail: format!("{whose}{detail}") },
                    false if self.is_companion_s(ear) && ear.mode == MicrophoneMode::Open => {
                        Check { name: "other microphone", standing, detail: format!("{whose}{detail}") }
                    }
                    false => Check {
                        name: "other microphone",
                        standing: Standing::Unused,
                        detail: format!("{whose}{detail}. It is not listened to: that takes open microphones, and a role of this scenario"),
                    },
                });
            }
        }
        checks
    }
}

impl Device {
    fn open(inputs: &[&venue::MicrophoneInput], mode: MicrophoneMode, pause_ms: u32) -> Result<Self> {
        let channels: Vec<usize> = inputs.iter().filter_map(|input| input.channel).collect();
        let microphone = Microphone::open_channels(inputs[0].device.as_deref(), &channels)?;
        tracing::info!("microphone: {}", microphone.description());
        let ears = inputs.iter().map(|input| Ear::new(input, mode, pause_ms, microphone.sample_rate()));
        Ok(Self { ears: ears.collect::<Result<_>>()?, microphone, absence: None })
    }

    /// Gives a reading if one of its ears is in use.
    fn read(&mut self, in_use: Option<usize>, notices: &mut Notices) -> Option<Reading> {
        let (mut interleaved, mut reading, count) = (Vec::new(), None, self.ears.len());
        self.microphone.read(&mut interleaved);
        for (index, ear) in self.ears.iter_mut().enumerate() {
            let samples: Vec<f32> = interleaved.iter().copied().skip(index).step_by(count).collect();
            ear.meter(&samples);
            ear.follow_rate(self.microphone.sample_rate())
                .unwrap_or_else(|cause| notices.add_incident(super::unheard(cause)));
            match in_use == Some(index) {
                true => reading = Some(Reading::Samples(samples)),
                false => ear.samples = samples,
            }
        }
        match (self.microphone.failure(), self.absence.take()) {
            (Some(cause), None) => {
                let notice = match in_use {
                    Some(_) => format!("Type the trainee's words in the console: {cause}"),
                    None => format!("A microphone is missing: {cause}"),
                };
                notices.add(&notice);
                self.absence = Some(notice);
                reading.and(Some(Reading::Failed(cause)))
            }
            (None, Some(notice)) => {
                notices.withdraw(&notice);
                reading
            }
            (_, absence) => {
                self.absence = absence;
                reading
            }
        }
    }
}
