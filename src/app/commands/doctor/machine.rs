//! The processor, the ports and the disk.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::path::{Path, PathBuf};

use anyhow::Result;
use downloads::Cache;
use venue::Venue;

use super::finding::Finding;
use crate::host::NetworkOptions;
use crate::recordings;

const GIGABYTE: u64 = 1_000_000_000;
/// For the room, and for the picture that consoles watch.
const AMPLE_MEMORY_BYTES: u64 = 6 * GIGABYTE;
/// For voices' lines, and the people of a new scenario.
const AMPLE_CACHE_BYTES: u64 = GIGABYTE / 2;

pub fn processor() -> Vec<Finding> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut findings = vec![match cores {
        _ if lacks_vector_instructions() => Finding::fault(
            "it lacks AVX2, FMA or F16C, which the packaged speech recognition needs",
            "Use a newer processor, build from source on this one, or let a virtual machine see its host's processor.",
        ),
        ..4 => Finding::warning(
            format!("{cores} cores: answers will be slow while the picture is drawn"),
            "Use a machine with four or more, or set `recogniser = \"tiny\"` under [microphone] in your copy of the venue's file.",
        ),
        _ => Finding::ok(format!("{cores} cores")),
    }];
    if let Ok(mut system) = sysinfo::System::new() {
        system.refresh_memory();
        let detail = format!("{} GB of memory", system.total_memory() / GIGABYTE);
        findings.push(match system.total_memory() {
            AMPLE_MEMORY_BYTES.. => Finding::ok(detail),
            _ => Finding::warning(detail, "Fit 8 GB or more, or do not watch the picture in consoles."),
        });
    }
    findings
}

#[cfg(target_arch = "x86_64")]
fn lacks_vector_instructions() -> bool {
    !(is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") && is_x86_feature_detected!("f16c"))
}

#[cfg(not(target_arch = "x86_64"))]
fn lacks_vector_instructions() -> bool {
    false
}

pub fn ports(venue: &Venue, network: &NetworkOptions) -> Vec<Finding> {
    let [console, osc] = match network.addresses_in(venue) {
        Ok(addresses) => addresses,
        Err(cause) => return vec![Finding::fault(cause, "Correct the venue's file; docs/api.md lists the keys.")],
    };
    vec![
        port("console", console, "-ltnp", TcpListener::bind(console).map(drop)),
        port("osc", osc, "-lunp", UdpSocket::bind(osc).map(drop)),
    ]
}

fn port(option: &str, address: SocketAddr, to_list: &str, bound: io::Result<()>) -> Finding {
    let cause = match bound {
        Ok(()) if address.port() == 0 => return Finding::ok(format!("{option}: any free port on {}", address.ip())),
        Ok(()) => return Finding::ok(format!("{option}: {address} is free")),
        Err(cause) => cause,
    };
    let remedy = match cause.kind() {
        ErrorKind::AddrInUse => format!(
            "If Cyclorama is running, stop it and check again. `sudo ss {to_list}` shows who has the port; --{option} names another."
        ),
        ErrorKind::PermissionDenied => format!("Give --{option} a port above 1023."),
        _ => format!("Give --{option} an address that this machine has; `ip address` lists them."),
    };
    Finding::fault(format!("{option}: {address} cannot be used: {cause}"), remedy)
}

pub fn disk() -> Vec<Finding> {
    let cache = Cache::from_environment().map(|cache| cache.folder().to_owned()).map_err(Into::into);
    let for_recordings = match room_in(recordings::folder()) {
        Ok((folder, free)) => {
            let (detail, remedy) = (free_in(&folder, free), "Move old recordings away, and empty the library's trash.");
            match free {
                recordings::AMPLE_BYTES.. => Finding::ok(detail),
                recordings::SCANT_BYTES.. => Finding::warning(detail, remedy),
                _ => Finding::fault(detail, remedy),
            }
        }
        Err(cause) => Finding::fault(
            format!("nothing can be recorded: {cause}"),
            "Let this user write there, or set CYCLORAMA_DATA to another folder.",
        ),
    };
    let remedy = "Make room for this user there, or set CYCLORAMA_CACHE to another folder.";
    let for_cache = match room_in(cache) {
        Ok((folder, free @ AMPLE_CACHE_BYTES..)) => Finding::ok(free_in(&folder, free)),
        Ok((folder, free)) => Finding::warning(free_in(&folder, free), remedy),
        Err(cause) => Finding::warning(format!("new people and voices' lines cannot be kept: {cause}"), remedy),
    };
    vec![for_recordings, for_cache]
}

/// It writes in the nearest folder that exists, and leaves nothing behind.
fn room_in(folder: Result<PathBuf>) -> Result<(PathBuf, u64)> {
    let folder = std::path::absolute(folder?)?;
    let existing = folder.ancestors().find(|it| it.exists()).unwrap_or(&folder);
    let free = tempfile::tempfile_in(existing).and_then(|_| fs4::available_space(existing));
    let free = free.map_err(|cause| anyhow::anyhow!("{} cannot be written ({})", folder.display(), cause.kind()))?;
    Ok((folder, free))
}

fn free_in(folder: &Path, bytes: u64) -> String {
    format!("{:.1} GB free in {}", bytes as f64 / GIGABYTE as f64, folder.display())
}
