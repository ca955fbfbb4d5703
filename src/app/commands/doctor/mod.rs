//! Checks a machine and its venue. Each subject has a process of its own, so a driver that crashes or hangs is a finding.

mod finding;
mod machine;
mod picture;
mod sound;
mod supplies;

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use self::finding::{Finding, Verdict};
use super::check::counted;
use crate::content::{DEFAULT_VENUE, LoadedVenue};
use crate::host::NetworkOptions;
use crate::printer::{print_json, print_line};

/// Reading the whole bundle from a slow disk takes the longest.
const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Args)]
pub struct DoctorOptions {
    /// A built-in name, or a venue file
    #[arg(long, default_value = DEFAULT_VENUE)]
    venue: PathBuf,
    /// Which to check, parted by commas [default: all]
    #[arg(long, value_enum, value_delimiter = ',', value_name = "SUBJECTS")]
    only: Vec<Subject>,
    /// Print the findings as JSON Lines
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    network: NetworkOptions,
}

/// It names the one subject of a child process.
const SUBJECT_VARIABLE: &str = "CYCLORAMA_DOCTOR_SUBJECT";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Subject {
    Processor,
    Gpu,
    Displays,
    Openxr,
    Sound,
    Microphone,
    Models,
    Programs,
    Ports,
    Disk,
}

impl Subject {
    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    fn examine(self, loaded: &LoadedVenue, network: &NetworkOptions) -> Vec<Finding> {
        let venue = &loaded.venue;
        match self {
            Self::Processor => machine::processor(),
            Self::Gpu => picture::gpu(venue),
            Self::Displays => picture::displays(venue),
            Self::Openxr => picture::openxr(venue),
            Self::Sound => sound::outputs(venue),
            Self::Microphone => sound::microphones(venue),
            Self::Models => supplies::models(venue),
            Self::Programs => supplies::programs(),
            Self::Ports => machine::ports(venue, network),
            Self::Disk => machine::disk(),
        }
    }
}

pub fn doctor(options: &DoctorOptions) -> Result<()> {
    let venue = LoadedVenue::find(&options.venue)?;
    if let Some(subject) = std::env::var(SUBJECT_VARIABLE).ok().and_then(|name| Subject::from_str(&name, false).ok()) {
        return print_json(&subject.examine(&venue, &options.network)).map(drop);
    }
    let (mut faults, mut warnings) = (0, 0);
    let mut tell = |subject: &str, finding: Finding| {
        faults += usize::from(finding.verdict == Verdict::Fault);
        warnings += usize::from(finding.verdict == Verdict::Warning);
        if options.json { print_json(&finding.as_json(subject)) } else { print_line(&finding.as_text(subject)) }
    };
    for warning in venue.venue.warnings().into_iter().filter(|_| options.only.is_empty()) {
        tell("venue", Finding::warning(warning, "Correct the venue's file; docs/projection.md says how to measure."))?;
    }
    for &subject in Subject::value_variants().iter().filter(|it| options.only.is_empty() || options.only.contains(it)) {
        let remedy = "Its driver or service is at fault: restart the machine, and update or reinstall that driver.";
        for finding in examine_apart(subject)?.unwrap_or_else(|cause| vec![Finding::fault(cause, remedy)]) {
            tell(&subject.name(), finding)?;
        }
    }
    let tally = format!("{} and {}", counted(faults, "fault"), counted(warnings, "warning"));
    ensure!(faults == 0, "the venue `{}` is not ready on this machine: {tally}", venue.venue.name);
    if !options.json {
        print_line(&match options.only.is_empty() {
            true => format!("The venue `{}` is ready on this machine, with {tally}.", venue.venue.name),
            false => format!("What was checked has {tally}."),
        })?;
    }
    Ok(())
}

/// The inner error says how the examination itself went wrong.
fn examine_apart(subject: Subject) -> Result<Result<Vec<Finding>, String>> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1)).env(SUBJECT_VARIABLE, subject.name());
    command.env(downloads::OFFLINE_VARIABLE, "1").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn()?;
    let (output, (sender, answer)) = (child.stdout.take().expect("it was piped"), mpsc::sync_channel(1));
    std::thread::spawn(move || {
        // A driver may print lines of its own.
        let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
        lines.find_map(|line| sender.send(serde_json::from_slice::<Vec<Finding>>(&line).ok()?).ok())
    });
    let findings = answer.recv_timeout(PATIENCE);
    child.kill().ok();
    let status = child.wait()?;
    Ok(findings.map_err(|cause| match cause {
        RecvTimeoutError::Timeout => format!("the check gave no answer in {} s", PATIENCE.as_secs()),
        RecvTimeoutError::Disconnected => format!("the check crashed ({status})"),
    }))
}
