//! Venues, and the meshes, maps and zips that come with them.

use super::{assert_refused, many};
use crate::support::Sandbox;

const IMPORT: &str = "venue import given --out room.toml";

/// Zeros, deflated with the fixed codes: one of them, and then matches of the longest length at a distance of one.
fn deflated_zeros(bytes: usize) -> Vec<u8> {
    let (start, zero, longest_match, end) = ("110", "00110000", "1100010100000", "0000000");
    let bits = [start, zero, &longest_match.repeat(bytes / 258), end].concat();
    bits.as_bytes().chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| (byte << 1) | (bit & 1))).collect()
}

/// Each entry has these deflated bytes, and claims to unpack to this size.
fn zip(names: &[String], deflated: &[u8], claimed_bytes: u32) -> Vec<u8> {
    let (mut entries, mut directory) = (Vec::new(), Vec::new());
    for name in names {
        let sizes = [deflated.len() as u32, claimed_bytes, name.len() as u32].map(u32::to_le_bytes).concat();
        let about = [&b"\x14\0\0\0\x08\0\0\0\x21\0\0\0\0\0"[..], &sizes].concat();
        let offset = (entries.len() as u32).to_le_bytes();
        directory.extend([&b"PK\x01\x02\x14\0"[..], &about, &[0; 10], &offset, name.as_bytes()].concat());
        entries.extend([&b"PK\x03\x04"[..], &about, name.as_bytes(), deflated].concat());
    }
    let count = (names.len() as u16).to_le_bytes();
    let place = [directory.len() as u32, entries.len() as u32].map(u32::to_le_bytes).concat();
    [&entries[..], &directory, b"PK\x05\x06\0\0\0\0", &count, &count, &place, &[0; 2]].concat()
}

#[test]
fn a_zip_is_limited_in_entries_and_in_what_they_unpack_to() {
    let (sandbox, bomb, main) = (Sandbox::new(), deflated_zeros(600 << 20), ["mpcdi.xml".to_owned()]);
    let names: Vec<String> = (0..5000).map(|n| n.to_string()).collect();
    for (bytes, says) in [
        (zip(&main, &bomb, 600 << 20), "given: mpcdi.xml: is larger than the limit of 128 MiB: it has 600 MiB"),
        (zip(&main, &bomb, 100), "given: mpcdi.xml: "),
        (zip(&names, &deflated_zeros(0), 1), "given: holds 5000 files, and the limit is 1000"),
    ] {
        sandbox.write("given", bytes);
        assert_refused(&sandbox, IMPORT, &[says]);
    }
}

#[test]
fn an_imported_file_is_limited_in_size_depth_and_nodes() {
    let sandbox = Sandbox::new();
    let corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
    for (text, says) in [
        (format!("speakers: [{}]", "0,".repeat(4_000_000)), "is larger than the limit of 1 MiB: it has 7.7 MiB"),
        ("- ".repeat(100_000), "it is nested too deeply; the limit is 32 levels"),
        ("[".repeat(100_000), "recursion limit"),
        ("<a>".repeat(100_000), "limit"),
        ("PF\n16384 16384\n-1.0\n".into(), "has 0 bytes of values, but 16384×16384 nodes take"),
        ("2\n4000000000 4000000000\n".into(), "it has 0 nodes, but its size is"),
        (format!("{corners}f{}", " 1/1 2/1 3/1".repeat(600_000)), "triangles, and the limits are 50000 and 100000"),
    ] {
        sandbox.write("given", text);
        assert_refused(&sandbox, IMPORT, &["given", says]);
    }
}

#[test]
fn a_map_is_refused_by_the_size_that_it_claims() {
    let (sandbox, mut picture) = (Sandbox::new(), Vec::new());
    let mut writer = png::Encoder::new(&mut picture, 60_000, 60_000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[]).unwrap();
    drop(writer);
    sandbox.write("map.png", picture);
    sandbox.write("given", include_bytes!("../../fuzz/cases/mesh/square.obj"));
    let says = "map.png: is 60000×60000; the limit is 16 million pixels";
    assert_refused(&sandbox, &format!("{IMPORT} --alpha-map map.png"), &[says]);
}

#[test]
fn a_venue_is_limited_in_outputs_pixels_and_loudspeakers() {
    let sandbox = Sandbox::new();
    let view =
        |n, width: u32| format!("[[view]]\nname = \"n{n}\"\nwidth = {width}\nheight = 100\nhorizontal-fov-deg = 60\n");
    for (text, says) in [
        (many(5000, |n| view(n, 100)), "a venue has at most 16 views"),
        (view(0, 4_000_000_000), "`width` must be from 16 to 8192, not 4000000000"),
        (many(10_000, |n| format!("[[sound.loudspeakers]]\nazimuth-deg = {}\n", n % 360)), "at most 64 loudspeakers"),
    ] {
        sandbox.write("room.toml", format!("name = \"room\"\n{text}"));
        assert_refused(&sandbox, "check room.toml", &["room.toml:", says]);
    }
}
