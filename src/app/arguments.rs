//! The command line. These comments are its help, and `docs/commands.md` is its manual.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use speech::RecognitionModel;

use crate::commands::{
    BenchmarkOptions, CheckOptions, DoctorOptions, ExploreOptions, ExportOptions, FetchOptions, PreviewOptions,
    SchemaOptions, SoakOptions, VenueOptions,
};
use crate::content::{DEFAULT_VENUE, default_scenario};
use crate::host::{NetworkOptions, Settings, form_of_address};

#[derive(Parser)]
#[command(version, about, mut_subcommands = |command: clap::Command| command.allow_negative_numbers(true))]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run an exercise live, and record it
    Run(RunOptions),
    /// Drive an exercise from a script, with no devices and as fast as it can go
    Play(PlayOptions),
    /// Show how each line of standard input, or each sound file, is understood
    Understand(UnderstandOptions),
    /// Write a small working scenario to start from
    New {
        /// The folder to make
        name: PathBuf,
    },
    /// Check scenarios and venues, and report every fault
    Check(CheckOptions),
    /// Play many simulated trainees, and report endings, dead ends and unused content
    Explore(ExploreOptions),
    /// Print the JSON Schemas with which editors complete a scenario's files
    Schema(SchemaOptions),
    /// Solve BML blocks in order, and print the times and warnings of the last
    Bml(BmlOptions),
    /// Play a recording back
    Review(ReviewOptions),
    /// Write out what a recording holds
    Export(ExportOptions),
    /// Run a recording's inputs again, and report the first event that differs
    Replay { recording: PathBuf },
    /// Draw contact sheets of a scenario's people
    Sheets(SheetsOptions),
    /// Draw a scenario's set with its names, walkable ground and screen edges, or audition a line or gesture
    Preview(PreviewOptions),
    /// Import calibrations and layouts, and align a venue
    Venue(VenueOptions),
    /// Measure what the busiest moment of a scenario costs to draw
    Benchmark(BenchmarkOptions),
    /// Print the OpenAPI description of the console's HTTP interface
    Api,
    /// Download the speech models and bake people, ahead of time
    Fetch(FetchOptions),
    /// Check this machine and a venue, and say how to mend each fault
    Doctor(DoctorOptions),
    /// Run exercises back to back, and report whether memory, threads, files and sound hold steady
    Soak(SoakOptions),
    /// Print the script with which a shell completes commands
    Completions { shell: clap_complete::Shell },
    /// Write a manual page for each command
    Manual {
        /// It is made if need be
        folder: PathBuf,
    },
    #[command(hide = true)]
    SpeechWorker,
    #[command(hide = true)]
    WindowWorker,
    #[command(hide = true)]
    MonitorWorker,
}

#[derive(Args)]
pub struct BmlOptions {
    /// Each holds one block; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Write the last block here, with a number for every sync point
    #[arg(long, value_name = "FILE")]
    pub solved: Option<PathBuf>,
    /// Write the feedback of all the blocks here, one XML element a line
    #[arg(long, value_name = "FILE")]
    pub feedback: Option<PathBuf>,
}

#[derive(Args)]
pub struct RunOptions {
    /// A built-in name, or a scenario's folder
    #[arg(default_value = default_scenario())]
    pub scenario: PathBuf,
    /// A built-in name, or a venue file
    #[arg(long, default_value = DEFAULT_VENUE)]
    pub venue: PathBuf,
    /// One of the scenario's variants, in place of its default
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// The trainee's role, in place of the scenario's own; `lot` draws one by the seed
    #[arg(long, value_name = "ROLE")]
    pub role: Option<String>,
    /// Decides the details that vary [default: a new one for each run]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A new file for the recording [default: one in the user's data folder]
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Start at once, without waiting for the instructor
    #[arg(long)]
    pub start: bool,
    /// Stay open for the next trainee after the ending [default: if a console was opened, unless --start is given]
    #[arg(long)]
    pub stay: bool,
    /// Give each trainee the practice scene first
    #[arg(long)]
    pub practice: bool,
    /// The trainees, in place of the roster that was last imported in the console
    #[arg(long, value_name = "FILE.csv")]
    pub roster: Option<PathBuf>,
    /// The first trainee: an id or name on the roster, or any other name
    #[arg(long, value_name = "NAME")]
    pub trainee: Option<String>,
    /// What characters call a trainee for whom the roster does not say, such as "ma'am"
    #[arg(long, value_name = "WORD", value_parser = form_of_address)]
    pub address: Option<String>,
    /// How the microphone is used, in place of the venue's choice
    #[arg(long, value_enum, value_name = "MODE")]
    pub microphone: Option<MicrophoneChoice>,
    /// Does nothing: an open microphone can always interrupt
    #[arg(long, hide = true)]
    pub barge_in: bool,
    /// The Whisper model: base, tiny, small, or the path of a ggml file [default: the venue's, or base]
    #[arg(long, alias = "recognizer", value_name = "MODEL")]
    pub recogniser: Option<RecognitionModel>,
    #[command(flatten)]
    pub live: LiveOptions,
}

#[derive(Args)]
pub struct PlayOptions {
    /// A built-in name, or a scenario's folder
    pub scenario: PathBuf,
    /// A script, or - for standard input
    pub script: PathBuf,
    /// Print events as JSON Lines, in place of a transcript
    #[arg(long)]
    pub json: bool,
    /// Add what the characters feel, and how they cope, to the transcript
    #[arg(long, conflicts_with = "json")]
    pub feelings: bool,
    /// Decides the details that vary
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// A built-in name, or a venue file
    #[arg(long, default_value = DEFAULT_VENUE)]
    pub venue: PathBuf,
    /// One of the scenario's variants, in place of its default
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// The trainee's role, in place of the scenario's own; `lot` draws one by the seed
    #[arg(long, value_name = "ROLE")]
    pub role: Option<String>,
    /// Record the run in this new file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Begin with the scenario's opening drive, as a live run does
    #[arg(long)]
    pub drive_in: bool,
    /// Synthesise the voices, and write the venue's loudspeaker feeds
    #[arg(long, value_name = "FILE.wav")]
    pub audio: Option<PathBuf>,
    #[command(flatten)]
    pub recognition: Recognition,
}

#[derive(Args)]
pub struct UnderstandOptions {
    /// A built-in name, or a scenario's folder
    #[arg(default_value = default_scenario())]
    pub scenario: PathBuf,
    /// Whose words they are, if not the scenario's own trainee's
    #[arg(long, value_name = "ROLE")]
    pub role: Option<String>,
    /// Sound files to hear, in place of standard input
    #[arg(long, num_args = 1.., value_name = "FILE")]
    pub audio: Vec<PathBuf>,
    #[command(flatten)]
    pub recognition: Recognition,
}

#[derive(Args)]
pub struct ReviewOptions {
    /// [default: the latest in the user's data folder]
    pub recording: Option<PathBuf>,
    /// A built-in name or a venue file, in place of the recording's own
    #[arg(long)]
    pub venue: Option<PathBuf>,
    /// Wait for Play at the beginning, and for Stop at the end
    #[arg(long)]
    pub wait: bool,
    #[command(flatten)]
    pub live: LiveOptions,
}

#[derive(Args)]
pub struct SheetsOptions {
    /// A built-in name, or a scenario's folder
    #[arg(default_value = default_scenario())]
    pub scenario: PathBuf,
    /// Where to write them; it is made if need be
    #[arg(long, value_name = "FOLDER")]
    pub out: PathBuf,
    /// Which to draw, parted by commas [default: all]
    #[arg(long, value_enum, value_delimiter = ',', value_name = "SHEETS")]
    pub only: Vec<Sheet>,
    /// Multiplies the size of each picture
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = scale)]
    pub scale: f32,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Sheet {
    Cast,
    Emotions,
    Speech,
    Gestures,
    Walk,
    Postures,
    Tending,
}

#[derive(Args)]
pub struct LiveOptions {
    #[command(flatten)]
    pub network: NetworkOptions,
    /// Seconds of exercise time in each real second
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = speed)]
    pub speed: f64,
    /// Add what the characters feel, and how they cope, to the transcript
    #[arg(long)]
    pub feelings: bool,
}

impl LiveOptions {
    pub fn settings(&self) -> Settings {
        Settings { speed: self.speed, prints_feelings: self.feelings, ..Settings::default() }
    }
}

#[derive(Args)]
pub struct Recognition {
    /// The Whisper model: base, tiny, small, or the path of a ggml file
    #[arg(long, alias = "recognizer", value_name = "MODEL", default_value = "base")]
    pub recogniser: RecognitionModel,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum MicrophoneChoice {
    Open,
    PushToTalk,
    None,
}

impl From<MicrophoneChoice> for venue::MicrophoneMode {
    fn from(choice: MicrophoneChoice) -> Self {
        match choice {
            MicrophoneChoice::Open => Self::Open,
            MicrophoneChoice::PushToTalk => Self::PushToTalk,
            MicrophoneChoice::None => Self::None,
        }
    }
}

fn scale(text: &str) -> Result<f32, String> {
    let scale = text.parse().ok().filter(|scale| (0.25..=4.0).contains(scale));
    scale.ok_or_else(|| "expected a number from 0.25 to 4".into())
}

pub fn speed(text: &str) -> Result<f64, String> {
    let speed = text.parse().ok().filter(|speed| (0.1..=1000.0).contains(speed));
    speed.ok_or_else(|| "expected a number from 0.1 to 1000".into())
}
