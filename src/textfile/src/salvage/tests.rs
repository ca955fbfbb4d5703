use std::collections::BTreeMap;

use super::*;

#[derive(Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    room: BTreeMap<String, Room>,
    notes: Vec<Note>,
}

#[derive(Debug, Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Room {
    name: String,
    seats: u32,
    width: f32,
    lit: bool,
    at: Vec<f32>,
    doors: Vec<String>,
    weights: BTreeMap<String, f32>,
}

#[derive(Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    text: String,
}

fn salvaged(text: &str) -> (File, Salvage) {
    let mut salvage = Salvage::default();
    (salvage.parse(&TextFile::new("a.toml", text)).unwrap(), salvage)
}

#[test]
fn each_common_slip_is_one_fault_with_its_repair() {
    let mut wrong = Vec::new();
    for (slip, repair) in [
        ("name = hall", "needs \"quotes\""),
        ("name = the hall", "needs \"quotes\""),
        ("name = front-door", "needs \"quotes\""),
        ("name = “the hall”", "straight quotes"),
        ("name = \"the hall", "closing quote"),
        ("name = \"the \"big\" hall\"", "a quote inside text"),
        ("name = \"rooms\\hall.toml\"", "backslash"),
        ("name = \"C:\\Users\"", "backslash"),
        ("name: \"hall\"", "key = value"),
        ("name =", "value is missing"),
        ("name = 5", "found the number `5`, expected a string"),
        ("name = \"\"\"never\nclosed", "never closed"),
        ("// a remark", "starts with #"),
        ("lit = True", "true or false"),
        ("lit = yes", "true or false"),
        ("lit = \"yes\"", "true or false"),
        ("width = 2,5", "with a point"),
        ("width = 2.5m", "number stands alone"),
        ("width = \"2.5\"", "expected a number"),
        ("seats = 2.5", "whole number"),
        ("at = [1, \"x\"]", "expected a number"),
        ("doors = [\"a\" \"b\"]", "comma"),
        ("doors = \"a\", \"b\"", "square brackets"),
        ("doors = [\"a\",\n  \"b\"", "never closed"),
        ("weights = { a = 1", "never closed"),
        ("weights = { a.b = 1 }", "with a dot"),
        ("notes = [{ text = \"a\" }]", "above the file's first"),
        ("größe = 1", "accents"),
        ("[room.a]", "`a` is given twice"),
        ("[room.b.c]\nseats = 1", "id with a dot"),
        ("[room.big hall]\nseats = 1", "id with spaces"),
        ("[room.b\nseats = 1", "heading"),
        ("[rooms.b]\nseats = 1", "did you mean `room`"),
        ("[notes]\ntext = \"a\"", "double brackets"),
        ("[[notes]]\ntext = 5", "expected a string"),
        ("[[notes]]\ntext = five", "needs \"quotes\""),
        ("[[notes]]", "missing key `text`"),
    ] {
        let (file, salvage) = salvaged(&format!("[room.a]\n{slip}\n\n[room.z]\nseats = 3\n"));
        let line = if slip.starts_with("[[notes]]\n") { 3 } else { 2 };
        let is_right = |fault: &Diagnostic| fault.line == Some(line) && fault.cause.contains(repair);
        if !matches!(&salvage.faults.0[..], [fault] if is_right(fault)) || file.room["z"].seats != 3 {
            wrong.push(format!("{slip}\n{}", salvage.faults));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn every_fault_is_found_and_the_rest_is_kept() {
    let text = "[room.a]\nnmae = \"hall\"\nlit = maybe\ncolour = 1\nat = [1 2]\nseats = 4.0\nwidth = 5\n[[notes]]\ntext = \"b\"";
    let (file, salvage) = salvaged(text);
    let lines: BTreeSet<_> = salvage.faults.0.iter().flat_map(|fault| fault.line).collect();
    assert_eq!(lines, [2, 3, 4, 5].into(), "{}", salvage.faults);
    let room = &file.room["a"];
    assert_eq!((&*room.name, room.seats, room.width, &*file.notes[0].text), ("hall", 4, 5.0, "b"));
}

#[test]
fn what_was_left_out_draws_no_second_fault() {
    let (_, mut salvage) = salvaged("[room.big\nseats = 1");
    salvage.add(["unknown room `big`", "unknown room `small`"].map(|cause| Diagnostic::of_file("b.toml", cause)));
    assert_eq!(salvage.faults.0[1..], [Diagnostic::of_file("b.toml", "unknown room `small`")]);
}

#[test]
fn any_damage_gives_a_value_or_a_fault() {
    let text = "notes = [{ text = \"é\" }]\n[room.\"é\"]\nname = \"\"\"\na = b\"\"\"\nat = [1,\n 2]\nweights.x = 1\n";
    for (at, letter) in text.char_indices() {
        for stray in ["", "\"", "[", "]", "{", "=", "\n", "\\", "ß", ".", "\u{1}"] {
            let damaged = format!("{}{stray}{}", &text[..at], &text[at + letter.len_utf8()..]);
            let mut salvage = Salvage::default();
            salvage.parse::<File>(&TextFile::new("a.toml", &damaged));
            assert_eq!(toml::from_str::<File>(&damaged).is_ok(), salvage.faults.0.is_empty(), "{damaged}");
            assert!(salvage.faults.0.len() < 8, "{damaged}\n{}", salvage.faults);
        }
    }
}
