//! One program for every target, so that the crates are compiled once. `CYCLORAMA_FUZZ_TARGET` names which.

#![no_main]

mod mcap;
mod osc;
mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<targets::Target> = LazyLock::new(|| {
    let name = std::env::var("CYCLORAMA_FUZZ_TARGET").unwrap_or_default();
    let osc = ("osc", osc::packet as targets::Target);
    let found = targets::ALL.into_iter().chain([osc]).find(|(known, _)| *known == name);
    found.unwrap_or_else(|| panic!("there is no target `{name}`")).1
});

static SCRATCH: LazyLock<std::path::PathBuf> =
    LazyLock::new(|| std::env::var_os("CYCLORAMA_FUZZ_SCRATCH").expect("scripts/fuzz names a folder").into());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes, &SCRATCH));
