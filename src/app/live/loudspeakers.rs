use audio_io::{Reopening, SoundSystem};
use mixer::{Dose, Setup};
use protocol::{ClauseId, Snapshot, Time};
use venue::{Bus, PerBus};

use super::Notices;

/// The venue's loudspeakers and headphones, with what the instructor is told about them.
pub struct Loudspeakers {
    system: SoundSystem,
    /// What is playing, as the log last said.
    descriptions: Vec<String>,
    /// The notices that it has given and that still hold.
    given: Vec<String>,
}

/// Loudspeakers of which no device opened at the start. They are looked for until one does.
pub struct AwaitedLoudspeakers {
    search: Reopening<SoundSystem>,
    notice: String,
}

impl AwaitedLoudspeakers {
    /// The setup is that of the present run.
    pub fn poll(&self, setup: &Setup, notices: &mut Notices) -> Option<Loudspeakers> {
        let mut system = self.search.poll()?;
        notices.withdraw(&self.notice);
        system.begin(setup);
        Some(Loudspeakers::on(system, setup, notices))
    }
}

impl Loudspeakers {
    pub fn open(setup: &Setup, speed: f64, notices: &mut Notices) -> Result<Self, AwaitedLoudspeakers> {
        if let Some(cause) = &setup.head_fault {
            notices.add(format!("The headphones use {} in place of {cause}", setup.head.name()));
        }
        let notice = match SoundSystem::open(setup.clone(), speed) {
            Ok(system) => return Ok(Self::on(system, setup, notices)),
            Err(cause) => format!("There is no sound: {cause}"),
        };
        notices.add(&notice);
        let setup = setup.clone();
        let search = Reopening::until_found(move || SoundSystem::open(setup.clone(), speed).ok());
        Err(AwaitedLoudspeakers { search, notice })
    }

    fn on(system: SoundSystem, setup: &Setup, notices: &mut Notices) -> Self {
        if setup.sound.headphones.is_some() {
            tracing::info!("headphones: {}", setup.head.name());
        }
        let mut loudspeakers = Self { system, descriptions: Vec::new(), given: Vec::new() };
        loudspeakers.poll(notices);
        loudspeakers
    }

    /// Call it at each step. It reopens what has returned, and keeps the notices up to date.
    pub fn poll(&mut self, notices: &mut Notices) {
        self.system.poll();
        let descriptions = self.system.descriptions();
        if descriptions != self.descriptions {
            descriptions.iter().for_each(|description| tracing::info!("sound: {description}"));
            self.descriptions = descriptions.iter().map(ToString::to_string).collect();
        }
        let lack = if descriptions.is_empty() { "There is no sound" } else { "Some sound is missing" };
        let failures =
            self.system.failures().into_iter().map(|cause| format!("{lack} until its device is back: {cause}"));
        let shortfalls = self.system.shortfalls().into_iter().map(|shortfall| format!("Sound: {shortfall}"));
        let holding: Vec<String> = failures.chain(shortfalls).collect();
        self.given.iter().filter(|notice| !holding.contains(notice)).for_each(|notice| notices.withdraw(notice));
        holding.iter().filter(|notice| !self.given.contains(notice)).for_each(|notice| notices.add(notice));
        self.given = holding;
    }

    /// For another run.
    pub fn begin(&mut self, setup: &Setup) {
        self.system.begin(setup);
    }

    pub fn set_pace(&mut self, pace: f64) {
        self.system.set_pace(pace);
    }

    /// What plays, and what is wrong.
    pub fn condition(&self) -> (&[String], &[String]) {
        (&self.descriptions, &self.given)
    }

    pub fn add_clause(&mut self, clause: ClauseId, samples: &[f32], sample_rate: u32) {
        self.system.add_clause(clause, samples, sample_rate);
    }

    pub fn has_clause(&self, clause: ClauseId) -> bool {
        self.system.has_clause(clause)
    }

    /// Takes every step's snapshot.
    pub fn play(&mut self, snapshot: &Snapshot) {
        self.system.update(snapshot);
    }

    /// The moment to draw now, so that it is seen as it is heard. Nothing while no device plays.
    pub fn picture_time(&self) -> Option<Time> {
        self.system.audible_time()
    }

    /// What the microphone may have picked up since the last call, and its rate.
    pub fn take_played(&mut self) -> Option<(Vec<f32>, u32)> {
        self.system.take_played()
    }

    pub fn fader_db(&self, bus: Bus) -> f32 {
        self.system.fader_db(bus)
    }

    pub fn set_fader(&mut self, bus: Bus, level_db: f32) {
        self.system.set_fader(bus, level_db);
    }

    pub fn take_meters_db(&self) -> PerBus<f32> {
        self.system.meters().take_buses_db()
    }

    pub fn dropouts(&self) -> u64 {
        self.system.dropouts()
    }

    pub fn dose(&self) -> Option<Dose> {
        self.system.meters().dose()
    }
}
