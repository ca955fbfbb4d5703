//! Input beyond docs/limits.md is refused in words, by a program that has little memory and little processor time.

mod calibrations;
mod fuzzed;
#[path = "../fuzz/src/mcap.rs"]
mod mcap;
mod media;
mod network;
mod recordings;
mod scenarios;
#[path = "../fuzz/src/targets.rs"]
mod targets;

use std::process::Command;

use crate::support::{Sandbox, finish};

const MEMORY_MIB: u64 = 512;
/// Of the processor's own time, so a busy machine makes no difference. It tells a refusal from a hang.
const PROCESSOR_SECONDS: u64 = 60;

/// Beyond either cap the program dies by a signal, and has no exit status.
fn capped(sandbox: &Sandbox, arguments: &str, memory_mib: u64, processor_seconds: u64) -> Command {
    let (plain, mut shell) = (sandbox.command(arguments), Command::new("sh"));
    let caps = format!("ulimit -d {} && ulimit -t {processor_seconds} && exec \"$@\"", memory_mib << 10);
    shell.args(["-c", &caps, "sh"]).arg(plain.get_program()).args(plain.get_args()).current_dir(sandbox.path(""));
    for (name, value) in plain.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    shell
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &str, says: &[&str]) {
    finish(&mut capped(sandbox, arguments, MEMORY_MIB, PROCESSOR_SECONDS), "").assert_fails(1, says);
}

/// It takes no room on the disk.
fn write_zeros(sandbox: &Sandbox, name: &str, mib: u64) {
    std::fs::File::create(sandbox.path(name)).unwrap().set_len(mib << 20).unwrap();
}

fn many(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

/// Holds the scenario `mine`, which includes an empty `more.toml`.
fn with_scenario() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.succeed("new mine", "");
    let main = sandbox.read("mine/scenario.toml").replace("\"set.toml\",", "\"set.toml\", \"more.toml\",");
    sandbox.write("mine/scenario.toml", main);
    sandbox.write("mine/more.toml", "");
    sandbox
}

#[test]
fn a_huge_file_is_refused_unread_wherever_it_is_given() {
    let sandbox = Sandbox::new();
    write_zeros(&sandbox, "huge", 3 << 10);
    for (arguments, limit) in [
        ("check huge", "8 MiB"),
        ("play huge -", "8 MiB"),
        ("play pharmacy huge", "8 MiB"),
        ("play pharmacy - --venue huge", "8 MiB"),
        ("bml huge", "8 MiB"),
        ("venue import huge --out room.toml", "128 MiB"),
        ("understand pharmacy --audio huge", "512 MiB"),
    ] {
        assert_refused(&sandbox, arguments, &[&format!("huge: is larger than the limit of {limit}: it has 3 GiB")]);
    }
    assert_refused(&sandbox, "replay huge", &["huge is not a Cyclorama recording"]);
    assert_refused(&sandbox, "check /dev/zero", &["/dev/zero: is larger than the limit of 8 MiB"]);
}

#[test]
fn a_script_is_limited_in_lines_and_their_length_and_a_flood_of_faults_is_cut_short() {
    let sandbox = Sandbox::new();
    for (script, says) in [
        ("wait 1\n".repeat(1_000_000), "script.txt: has 1000000 lines, and the limit is 50000"),
        (format!("\nsay {}", "a".repeat(5_000_000)), "script.txt:2: this step has 5000004 characters, and the limit"),
        ("dance on\n".repeat(50_000), "script.txt: only the first 1000 faults are listed"),
    ] {
        sandbox.write("script.txt", script);
        assert_refused(&sandbox, "play pharmacy script.txt", &[says]);
    }
}

#[test]
fn a_block_of_bml_is_limited_in_size_depth_and_behaviours_and_has_no_entities() {
    let sandbox = Sandbox::new();
    let laughs = many(30, |n| format!("<!ENTITY e{} '&e{n};&e{n};'>", n + 1));
    for (block, says) in [
        (" ".repeat(100_000), "block.xml: is larger than the limit of 64 KiB"),
        (format!("<bml id='b'>{}", "<a>".repeat(20_000)), "more than 3000 XML nodes"),
        (format!("<bml id='b'>{}</bml>", many(201, |n| format!("<wait id='w{n}'/>"))), "more than 200 behaviours"),
        (format!("<!DOCTYPE bml [<!ENTITY e0 'ha'>{laughs}]><bml id='&e30;'/>"), "DTD"),
    ] {
        sandbox.write("block.xml", block);
        assert_refused(&sandbox, "bml block.xml --solved solved.xml", &["block.xml", says]);
    }
}
