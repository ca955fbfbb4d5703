//! What `check` finds. Each fault is marked in the file by a comment that holds words of its message.

use super::{edit, with_a_starter};
use crate::support::Sandbox;

/// Every mark is matched by a message on its line, and there is no message besides.
#[track_caller]
fn finds_just_the_marks(sandbox: &Sandbox, status: i32) {
    let checked = sandbox.run("check shop", "");
    let mut messages: Vec<&str> = checked.stderr.lines().filter(|line| line.starts_with("shop/")).collect();
    let files =
        ["scenario", "cast", "story", "set", "objectives", "voices", "sounds"].map(|name| format!("shop/{name}.toml"));
    for file in files.into_iter().chain(["shop/scripts/in-time.txt".into()]).filter(|file| sandbox.path(file).exists())
    {
        for (number, line) in (1..).zip(sandbox.read(&file).lines()) {
            let Some((_, words)) = line.split_once("#! ") else { continue };
            let found =
                messages.iter().position(|it| it.starts_with(&format!("{file}:{number}: ")) && it.contains(words));
            messages.remove(found.unwrap_or_else(|| panic!("no {words} at {file}:{number} in:\n{}", checked.stderr)));
        }
    }
    assert_eq!((messages, checked.status), (Vec::new(), Some(status)), "{}", checked.stderr);
}

#[test]
fn faults_of_every_sort_are_reported_at_once_and_none_twice() {
    let sandbox = with_a_starter();
    for (file, from, to) in [
        ("cast.toml", "yaw = 200", "yaw = 200,5 #! with a point"),
        ("cast.toml", "hints-after = 20", "hint-after = 20 #! did you mean `hints-after`?"),
        ("cast.toml", "voice = \"young-man\"", "voice = \"yung-man\" #! did you mean `young-man`?"),
        ("cast.toml", "look = \"office-woman\"", "look = \"ofice-woman\" #! did you mean `office-woman`?"),
        ("story.toml", "achieves = \"store.open\"", "achieves = \"store.opne\" #! did you mean `store.open`?"),
        ("story.toml", "", "[cue.a]\nsteps = \"sound explosoin 90 1\" #! did you mean `explosion`?"),
        ("story.toml", "", "[cue.b]\nsteps = \"assistant: gesture shrugg\" #! did you mean `shrug`?"),
        ("story.toml", "", "[task.c] #! waits for `d`, which waits for `c`\nafter = \"d\"\nexamples = \"Do c\""),
        ("story.toml", "", "[task.d] #! waits for `c`, which waits for `d`\nbetter-after = \"c\"\nexamples = \"Do d\""),
        ("story.toml", "", "[fact.sunny]\n[ending.picnic] #! no task `achieves`\nwhen = \"sunny\"\nheadline = \"Tea\""),
        ("story.toml", "", "[game.mute]\nmoves = [{ hears = \"thank\", act = \"inform\" }] #! has no wording"),
        (
            "cast.toml",
            "",
            "[person.giant]\nat = [5, 5]\nlook = \"tall\"\n[look.tall]\nage = 30\nheight = 164 #! from 0.3 to 3",
        ),
        ("story.toml", "", "[cue.e]\nsteps = \"wait twenty\" #! expected a number"),
        (
            "story.toml",
            "",
            "[game.f]\nmoves = [{ hears = \"thank\", next = \"askd\" }, #! `asked`?\n{ in = \"asked\" }]",
        ),
        ("set.toml", "", "statue.file = \"statue.glb\" #! there is no such file"),
        ("set.toml", "scenery = [", "scenery = [\n{ model = \"statue\", at = [9, 9] },"),
        ("objectives.toml", "fact crate.inside\"", "fact crate.insid\" #! did you mean `crate.inside`?"),
        ("scripts/in-time.txt", "ending dry", "ending dyr #! did you mean `dry`?"),
    ] {
        edit(&sandbox, &format!("shop/{file}"), from, to);
    }
    finds_just_the_marks(&sandbox, 1);
}

#[test]
fn what_can_never_happen_is_a_fault() {
    for addition in [
        "[fact.key]\n[task.a] #! it needs `key`, which no task\nneeds = \"key\"\nexamples = \"Do a\"",
        "[fact.egg]\n[fact.hen]
        [task.lay] #! it needs `hen` from `hatch`, which needs `egg` from `lay`
        needs = \"hen\"\nachieves = \"egg\"\nexamples = \"Lay it\"
        [task.hatch] #! go round in a circle
        needs = \"egg\"\nachieves = \"hen\"\nexamples = \"Hatch it\"",
        "[fact.bell]\n[fact.fed]\n[task.a] #! `until` step never ends\nachieves = \"fed\"\nsteps = \"until bell\"\nexamples = \"Do a\"",
        "[process.a] #! no step that can be reached fires it\nsteps = \"wait 1\"",
        "[cue.a] #! without end\nsteps = \"fire b\"\n[cue.b] #! without end\nsteps = \"fire a\"",
        "[ending.a] #! contradicts itself\nwhen = \"store.open and not store.open\"\nheadline = \"A\"",
        "[ending.a] #! `soaked` is written before it\nwhen = \"not crate.inside and time > 500\"\nheadline = \"A\"",
        "[act]\nwhistle = [] #! has no wording",
        "[fact.mute]\n[game.a]\nmoves = [{ hears = \"thank\", say = \"{says mute}\", act = \"inform\" }] #! give it `says`",
    ] {
        let sandbox = with_a_starter();
        edit(&sandbox, "shop/story.toml", "", addition);
        finds_just_the_marks(&sandbox, 1);
    }
}

#[test]
fn what_may_be_meant_is_only_a_warning() {
    let sandbox = with_a_starter();
    edit(&sandbox, "shop/story.toml", "", "[task.sweep] #! warning: this task has no `examples`\nphrases = \"sweep\"");
    edit(&sandbox, "shop/story.toml", "", "[game.a] #! warning: nothing starts\nmoves = [{ say = \"Hm\" }]");
    edit(&sandbox, "shop/story.toml", "", "[act]\nwhistle = \"toot\" #! warning: no move `hears`");
    edit(&sandbox, "shop/cast.toml", "\"civilian\"", "\"civillian\" #! manner `civillian`; did you mean `civilian`?");
    // One variant is enough for an ending, and a pause is enough for a cue that fires itself.
    edit(&sandbox, "shop/story.toml", "", "[fact.sunny]\n[variant.fair]\nstart = \"sunny\"");
    edit(&sandbox, "shop/story.toml", "", "[ending.picnic]\nwhen = \"sunny\"\nheadline = \"Tea\"");
    edit(&sandbox, "shop/story.toml", "", "[cue.tick]\nsteps = [\"wait 1\", \"fire tick\"]");
    finds_just_the_marks(&sandbox, 0);
    sandbox.write("shop/more.toml", "[fact.forgotten]");
    assert!(sandbox.run("check shop", "").stderr.contains("shop/more.toml: warning: this file is not read"));
}

#[test]
fn a_file_that_is_lost_or_broken_does_not_make_its_names_unknown() {
    let sandbox = with_a_starter();
    edit(&sandbox, "shop/scenario.toml", "\"set.toml\",", "\"sett.toml\", #! did you mean `set.toml`?");
    edit(&sandbox, "shop/scenario.toml", "\"cast.toml\",", "\"cast.toml\",\n\"a.toml\", #! did you mean `a.toml.txt`?");
    sandbox.write("shop/a.toml.txt", "");
    edit(&sandbox, "shop/scenario.toml", "talk.toml\",", "tlak.toml\", #! did you mean `talk.toml`?");
    edit(&sandbox, "shop/cast.toml", "voice = \"young-man\"", "voice = \"gravel\"");
    sandbox.write(
        "shop/voices.toml",
        "[voice.gravel]\nmodel = \"john\"\nmelodie = 1 #! `melody`?\nrate = 9 #! from 0.5 to 2",
    );
    sandbox.write("shop/sounds.toml", "[bell]\nfiel = \"bell.wav\" #! `file`?\nwidht = 2 #! `width`?");
    finds_just_the_marks(&sandbox, 1);
}

#[test]
fn scripts_are_played_when_asked_each_in_the_variant_of_its_folder() {
    let sandbox = with_a_starter();
    edit(&sandbox, "shop/story.toml", "", "[variant.storm]\nsetting.rain-after = 5");
    sandbox.write("shop/scripts/storm/soon.txt", "wait 6\nexpect ending soaked");
    sandbox.succeed("check shop --play", "");
    sandbox.write("shop/scripts/soon.txt", "wait 6\nexpect ending soaked");
    sandbox.succeed("check shop", "");
    sandbox
        .run("check shop --play", "")
        .assert_fails(1, &["shop/scripts/soon.txt:2: expected ending soaked", "1 fault"]);
}

#[test]
fn a_wait_takes_curly_quotes_for_straight_ones_and_quotes_the_reply_if_it_fails() {
    let sandbox = with_a_starter();
    sandbox.succeed("play shop -", "say What's in the crate?\nwait for assistant says It’s the flour");
    let failed = sandbox.run("play shop -", "say What's in the crate?\nwait for assistant says sugar");
    failed.assert_fails(1, &["<stdin>:2: the exercise ended", "Assistant > Manager: It's the flour"]);
}
