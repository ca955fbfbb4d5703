use super::{assert_refused, many, with_scenario};

#[track_caller]
fn assert_each_refused(cases: &[(String, &str)]) {
    let sandbox = with_scenario();
    for (more, says) in cases {
        sandbox.write("mine/more.toml", more);
        assert_refused(&sandbox, "play mine -", &["mine/", says]);
    }
}

#[test]
fn toml_is_limited_in_size_depth_and_values() {
    let dotted = |inner: String, _| format!("{{ {} = {inner} }}", ["a"; 70].join("."));
    assert_each_refused(&[
        (format!("a = [{}]", "0,".repeat(3_000_000)), "is larger than the limit of 1 MiB: it has 5.8 MiB"),
        (format!("scenery = [{}]", "{},".repeat(100_000)), "more.toml: has 100001 values, and the limit is 50000"),
        (format!("a = {}", "[".repeat(100_000)), "more.toml:1: lists and tables are nested more than 32 deep"),
        (format!("a = {}", (0..70).fold("0".into(), dotted)), "more.toml:1: lists and tables are nested more than 32"),
        (format!("\n{} = 0", "a".repeat(500_000)), "more.toml:2: this text has 500000 characters, and the limit is"),
    ]);
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    assert_each_refused(&[
        (format!("[task.a]\nafter = [{}]", "\"none\",\n".repeat(40_000)), "only the first 1000 faults are listed"),
        (format!("a = \"\"\"\n{}", "b = 1\n".repeat(100_000)), "more.toml:"),
    ]);
}

#[test]
fn what_is_written_is_counted() {
    let entries = |section: &str, count| format!("[{section}]\n{}", many(count, |n| format!("n{n} = {{}}\n")));
    assert_each_refused(&[
        (entries("person", 600), "more.toml: with this file the scenario has 602 people and stations, and the limit"),
        (entries("thing", 20_000), "20002 things and places, and the limit is 2000"),
        (entries("task", 501), "tasks, and the limit is 500"),
        (entries("variant", 33), "33 variants, and the limit is 32"),
        (format!("game.a.moves = [{}]", "{},".repeat(40_000)), "moves, answers and ways, and the limit is 10000"),
    ]);
}

#[test]
fn files_are_limited_in_number_and_together() {
    let sandbox = with_scenario();
    let main = sandbox.read("mine/scenario.toml");
    (0..5).for_each(|n| sandbox.write(&format!("mine/{n}.toml"), format!("#{}", " ".repeat(1_000_000))));
    for (count, says) in [
        (5, "4.toml: with this file the scenario's text is larger than the limit of 4 MiB"),
        (1000, "files are included, and the limit is 100"),
    ] {
        sandbox.write("mine/scenario.toml", main.replace("\"more.toml\",", &many(count, |n| format!("\"{n}.toml\","))));
        assert_refused(&sandbox, "check mine", &[says]);
    }
}

#[test]
fn a_few_lines_cannot_ask_for_a_great_deal() {
    let people = |count, keys: &str| many(count, |n| format!("person.n{n} = {{ at = [0, 0], {keys} }}\n"));
    let placed = |model: String| format!("scenery = [{}]\n{model}", "{ model = \"a\", at = [0, 0] },".repeat(5000));
    let list = format!("words.a = [{}]\n", "\"b c d e\",".repeat(1000));
    let part = "{ shape = \"box\", centre = [0, 0, 0], size = [1, 1, 1], colour = \"#000000\" },";
    let bones = many(5000, |n| format!("bones.b{n} = \"b\"\n"));
    assert_each_refused(&[
        (people(1, "size = 2000000000"), "a group has from 1 to 2000 members"),
        (people(400, "size = 2000"), "bodies, and the limit is 5000"),
        (people(400, "kind = \"a\"") + &format!("kind.a.pronouns = [{}]", "\"they\",".repeat(40_000)), "is 4000000"),
        (people(1, "size = 2000, look = \"a\"") + "[look.a]\n" + &bones, "at most 200 entries"),
        (placed("model.a.set.planting.count = 20000".into()), "plants in plantings, and the limit is 500000"),
        (placed(format!("model.a.parts = [{}]", part.repeat(1500))), "solid blocks, and the limit is 50000"),
        (format!("{list}task.a.phrases = \"{}\"", "<a> ".repeat(30)), "a phrase may have at most 5000 words"),
        (format!("{list}task.a.phrases = [{}]", "\"<a>\",".repeat(40_000)), "in phrases, and the limit is 500000"),
    ]);
}

#[test]
fn expressions_are_limited_in_length_and_depth() {
    let when = |condition: String| format!("cue.a.when = \"{condition}\"");
    assert_each_refused(&[
        (when("always or ".repeat(1000) + "always"), "more.toml:1: this has 10006 characters, and the limit is 4000"),
        (when("(".repeat(3000)), "more.toml:1: the condition is nested more than 32 deep"),
        (when("not ".repeat(900) + "always"), "more.toml:1: the condition is nested more than 32 deep"),
        (format!("task.a.done = \"{}\"", "(".repeat(3000)), "choices are nested more than 8 deep"),
        (format!("task.a.done = \"{}\"", "{says crate.inside}".repeat(100)), "a wording may have at most 16"),
        (format!("task.a.phrases = \"{}b\"", "[a] ".repeat(100)), "at most 32 words or brackets in a row"),
        ("thing.a = { at = [0, 0], names = \"{something} lid\" }".into(), "`names` begin with blanks that go round"),
        ("grammar.article = \"{someone}\"".into(), "this class holds plain words"),
    ]);
}
