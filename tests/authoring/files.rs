//! Files as people save them, the libraries, and the bounds of a scenario's folder.

use super::{edit, with_a_starter};
use crate::support::{Sandbox, finish};

const FILES: [&str; 6] =
    ["scenario.toml", "cast.toml", "story.toml", "set.toml", "objectives.toml", "scripts/in-time.txt"];

fn crlf(text: &str) -> String {
    text.replace('\n', "\r\n")
}

#[test]
fn a_scenario_plays_alike_however_it_is_saved() {
    let sandbox = with_a_starter();
    edit(&sandbox, "shop/story.toml", "that we ordered", "for the café’s crêpes");
    let expected = sandbox.succeed("play shop shop/scripts/in-time.txt", "");
    assert!(expected.contains("crêpes"));
    let savers: [fn(&str) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{}", crlf(text)).into(),
        |text| format!("\u{feff}{}", crlf(text)).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| crlf(text).chars().map(|it| if it == '’' { 0x92 } else { it as u8 }).collect(),
        |text| {
            text.replace("format = 1", "format = 1.0").replace("= 1.0 }", "= 1 }").replace("= 180", "= 180.0").into()
        },
    ];
    for save in savers {
        for file in FILES {
            let text = sandbox.read(&format!("shop/{file}")).replace("\"cast.toml\"", "'les rôles\\à nous.toml'");
            let name = if file == "cast.toml" { "les rôles/à nous.toml" } else { file };
            sandbox.write(&format!("Mon exercice été/{name}"), save(&text));
        }
        let arguments = ["Mon exercice été", "Mon exercice été/scripts/in-time.txt"];
        assert_eq!(finish(sandbox.command("play").args(arguments), "").success(), expected);
    }
}

#[test]
fn scenarios_share_the_library_beside_them_and_a_recording_takes_it_along() {
    let sandbox = with_a_starter();
    let game = |words: &str| {
        format!("[game.manners]\nmoves = [{{ hears = \"thank\", who = \"assistant\", say = \"{words}\" }}]")
    };
    let script = |words: &str| format!("say Thank you.\nwait for assistant says {words}");
    edit(&sandbox, "shop/scenario.toml", "\"set.toml\",", "\"set.toml\", \"common/house.toml\",");
    sandbox.run("check shop", "").assert_fails(1, &["`common/house.toml` is not in the library"]);
    sandbox.write("common/house.toml", game("Any time."));
    sandbox.succeed("play shop - --record run.mcap", &script("Any time"));
    finish(sandbox.command("play . -").current_dir(sandbox.path("shop")), &script("Any time")).success();
    sandbox.write("shop/common/house.toml", game("My pleasure."));
    sandbox.succeed("play shop -", &script("My pleasure"));
    std::fs::remove_dir_all(sandbox.path("common")).unwrap();
    sandbox.succeed("replay run.mcap", "");
}

/// Every way in which a scenario names a file, with `PATH` in its place.
const NAMINGS: [(&str, &str, &str, &str); 6] = [
    ("scenario.toml", "\"set.toml\",", "\"set.toml\", 'PATH',", "toml"),
    ("set.toml", "tree.set.tree = { height = 10 }", "tree.file = 'PATH'", "glb"),
    ("sounds.toml", "", "[bell]\nfile = 'PATH'", "wav"),
    ("voices.toml", "", "[recorded.young-man]\nHello = 'PATH'", "wav"),
    ("scripts/in-time.txt", "", "speak ../PATH", "wav"),
    ("scripts/in-time.txt", "", "snapshot ../PATH", "png"),
];

fn is_kept_inside(stem: &str, prepare: impl Fn(&Sandbox, &str)) {
    for (file, from, to, extension) in NAMINGS {
        let (sandbox, file) = (with_a_starter(), format!("shop/{file}"));
        sandbox.write(&format!("private/notes.{extension}"), "confidential");
        prepare(&sandbox, extension);
        let path = format!("{}.{extension}", stem.replace("SANDBOX/", sandbox.path("").to_str().unwrap()));
        if !sandbox.path(&file).exists() {
            sandbox.write(&file, "");
        }
        edit(
            &sandbox,
            &file,
            from,
            &to.replace(if path.starts_with('/') && to.contains("../") { "../PATH" } else { "PATH" }, &path),
        );
        for arguments in ["check shop", "play shop shop/scripts/in-time.txt --record run.mcap"] {
            let refused = sandbox.run(arguments, "");
            refused.assert_fails(1, &["outside"]);
            assert!(!refused.stderr.contains("confidential") && !sandbox.path("run.mcap").exists(), "{to}");
        }
        assert_eq!(sandbox.read(&format!("private/notes.{extension}")), "confidential");
    }
}

#[test]
fn no_path_leads_out_of_the_folder() {
    is_kept_inside("../private/notes", |_, _| ());
    is_kept_inside("SANDBOX/private/notes", |_, _| ());
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_folder() {
    use std::os::unix::fs::symlink;
    is_kept_inside("door/notes", |sandbox, _| symlink("../private", sandbox.path("shop/door")).unwrap());
    is_kept_inside("notes", |sandbox, extension| {
        symlink(format!("../private/notes.{extension}"), sandbox.path(&format!("shop/notes.{extension}"))).unwrap()
    });
    let sandbox = with_a_starter();
    std::fs::rename(sandbox.path("shop/set.toml"), sandbox.path("shop/scripts/set.toml")).unwrap();
    symlink("scripts/set.toml", sandbox.path("shop/set.toml")).unwrap();
    symlink("shop", sandbox.path("shortcut")).unwrap();
    sandbox.succeed("check shortcut", "");
}
