use std::path::Path;

use anyhow::{Result, bail};
use audio_io::WavWriter;
use mixer::{Meters, OfflineMixer, Setup};
use protocol::{ClauseRequest, Snapshot};
use speech::{SpokenClause, Synthesiser};
use venue::Venue;

use crate::content::LoadedScenario;
use crate::workers;

/// What the venue's loudspeakers and headphones would play, written to a file.
pub struct Soundtrack {
    synthesiser: Synthesiser,
    mixer: OfflineMixer,
    meters: Meters,
    file: WavWriter,
}

impl Soundtrack {
    pub fn create(path: &Path, loaded: &LoadedScenario, venue: &Venue) -> Result<Self> {
        let setup = Setup::new(venue, &loaded.scenario.stage, loaded.sound_bank()?);
        if let Some(cause) = &setup.head_fault {
            bail!("{cause}");
        }
        let meters = setup.meters.clone();
        let mixer = OfflineMixer::new(setup);
        let file = WavWriter::create(path, mixer.channels(), OfflineMixer::SAMPLE_RATE)?;
        Ok(Self { synthesiser: workers::synthesiser(loaded)?, mixer, meters, file })
    }

    pub fn synthesise(&mut self, request: &ClauseRequest) -> Result<SpokenClause> {
        let spoken = self.synthesiser.synthesise(request)?;
        self.mixer.add_clause(request.clause, &spoken.samples, spoken.rate_hz);
        Ok(spoken)
    }

    pub fn mix(&mut self, snapshot: &Snapshot) -> Result<()> {
        Ok(self.file.write(self.mixer.step(snapshot))?)
    }

    pub fn finish(self) -> Result<()> {
        self.meters.dose().inspect(|dose| tracing::info!("noise dose in the venue: {dose}"));
        Ok(self.file.finish()?)
    }
}
