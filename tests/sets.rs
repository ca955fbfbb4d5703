//! Sets as an author sees them in `preview`, and auditions.

use crate::support::{Sandbox, finish, repository, turn_at_the_models};

fn room() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine/scenario.toml", std::fs::read(repository("tests/data/small-room.toml")).unwrap());
    sandbox
}

struct Picture {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    fn read(sandbox: &Sandbox, name: &str) -> Self {
        let file = std::io::BufReader::new(std::fs::File::open(sandbox.path(name)).unwrap());
        let mut png = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; png.output_buffer_size().unwrap()];
        png.next_frame(&mut bytes).unwrap();
        Self { width: png.info().width as usize, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// The columns and rows of the pixels that pass, above the key.
    fn find(&self, passes: fn([i32; 3]) -> bool) -> Vec<[f32; 2]> {
        let above_the_key = self.pixels[..self.pixels.len() - 22 * self.width].iter().enumerate();
        let found = above_the_key.filter(|(_, [r, g, b, _])| passes([*r, *g, *b].map(i32::from)));
        found.map(|(at, _)| [at % self.width, at / self.width].map(|pixel| pixel as f32 + 0.5)).collect()
    }
}

fn is_blue([r, g, b]: [i32; 3]) -> bool {
    b > 2 * r.max(g) + 20
}

fn is_edge(pixel: [i32; 3]) -> bool {
    pixel == [255, 120, 235]
}

/// The least and the most along an axis.
fn reach(points: &[[f32; 2]], axis: usize) -> [f32; 2] {
    points.iter().fold([f32::MAX, f32::MIN], |[least, most], point| [least.min(point[axis]), most.max(point[axis])])
}

#[test]
fn each_scene_gets_a_plan_of_its_ground_and_a_panorama_with_the_venue_s_edges() {
    let sandbox = room();
    let printed = sandbox.succeed("preview mine --venue theatre --width 380 --span 19 --no-people", "");
    let names = ["1", "plan", "screen", "plan-yard", "screen-yard"];
    assert_eq!(printed, names.map(|name| format!("preview/{name}.png\n")).concat());

    // 20 pixels a metre, with the trainee at 190, 142.5.
    let plan = Picture::read(&sandbox, "preview/plan.png");
    let count_at = |points: &[[f32; 2]], x: f32, z: f32| {
        points.iter().filter(|[u, v]| (u - 190.0 - 20.0 * x).abs() < 8.0 && (v - 142.5 - 20.0 * z).abs() < 8.0).count()
    };
    let hatched = plan.find(|[r, g, b]| r > 190 && r > g + 85 && (g - b).abs() < 45);
    let [desk, wall, floor] = [(2.0, -3.0), (4.15, -1.0), (0.0, -4.0)].map(|(x, z)| count_at(&hatched, x, z));
    assert!(desk > 30 && wall > 30 && floor == 0, "{desk} {wall} {floor}");
    let grey = plan.find(|[r, g, b]| r.max(g).max(b) < 100 && r.max(g).max(b) - r.min(g).min(b) < 30);
    assert!(count_at(&grey, 7.0, 3.0) > 200 && count_at(&grey, 0.0, -4.0) < 20);
    let places = plan.find(|pixel| pixel == [255, 226, 92]);
    assert!(count_at(&places, -3.0, 1.0) > 4 && count_at(&places, 3.0, 1.0) == 0);
    assert!(count_at(&plan.find(is_blue), -2.0, -4.0) > 50);

    // 2 pixels a degree: the screen's 150, and 20 to each side. The box is 26.6 degrees to the left.
    let screen = Picture::read(&sandbox, "preview/screen.png");
    let ([left, right], [top, bottom]) = (reach(&screen.find(is_edge), 0), reach(&screen.find(is_edge), 1));
    assert!((left - 38.5).abs() < 2.0 && (right - 341.5).abs() < 2.0, "{left} to {right}");
    assert!((bottom - top - 3.0 - 2.44 / 3.66 * 2_f32.to_degrees()).abs() < 3.0, "{top} to {bottom}");
    let [left, right] = reach(&screen.find(is_blue), 0);
    assert!((left.midpoint(right) - (190.0 - 2.0 * 27.0)).abs() < 3.0, "{left} to {right}");
    assert!(Picture::read(&sandbox, "preview/screen-yard.png").find(is_blue).is_empty());
}

#[test]
fn a_look_is_drawn_alone_and_is_marked_only_when_asked() {
    let sandbox = room();
    let look = "preview mine --width 240 --look 0,3,1.5:0,0,-3 --out";
    assert_eq!(sandbox.succeed(&format!("{look} plain"), ""), "plain/1.png\n");
    assert_eq!(sandbox.succeed(&format!("{look} marked --marks"), ""), "marked/1.png\n");
    let [plain, marked] = ["plain/1.png", "marked/1.png"].map(|name| Picture::read(&sandbox, name));
    assert_eq!((plain.width, plain.pixels.len()), (240, 240 * 135));
    assert!(plain.find(is_edge).is_empty() && marked.find(is_edge).len() > 30);
    // The ground behind the box is not painted over it.
    assert!(marked.find(is_blue).len() > plain.find(is_blue).len() * 3 / 4);
}

#[test]
fn someone_who_is_off_stage_is_heard_and_seen_in_an_audition() {
    let (sandbox, _turn) = (room(), turn_at_the_models());
    let mut command = sandbox.command("preview mine --width 320 --gesture Cross_Arms");
    let printed = finish(command.args(["--say", "Good morning."]), "").success();
    assert_eq!(printed, "preview/line.wav\npreview/line.png\npreview/lips.png\npreview/cross-arms.png\n");

    let mut file = hound::WavReader::open(sandbox.path("preview/line.wav")).unwrap();
    let each_second = (file.spec().sample_rate * u32::from(file.spec().channels)) as f32;
    let levels: Vec<i16> = file.samples().map(Result::unwrap).collect();
    let is_loud = |level: &i16| level.unsigned_abs() > 200;
    let [first, last] =
        [levels.iter().position(is_loud), levels.iter().rposition(is_loud)].map(|at| at.unwrap() as f32 / each_second);
    assert!(first > 0.4 && (0.4..1.5).contains(&(last - first)), "sound from {first} to {last}");
    assert!(levels.len() as f32 / each_second < last + 1.5);
    for sheet in printed.lines().skip(1) {
        assert!(Picture::read(&sandbox, sheet).find(is_blue).len() > 100, "{sheet}");
    }
}

#[test]
fn a_mistaken_preview_names_its_cause_and_writes_nothing() {
    let sandbox = room();
    for (options, status, says) in [
        ("--who clark --say Hello", 1, "unknown character `clark`; did you mean `clerk`?"),
        ("--who box --gesture wave", 1, "expected one of: visitor, clerk"),
        ("--gesture shrugg", 1, "did you mean `shrug`?"),
        ("--at yerd", 1, "did you mean `yard`?"),
        ("--venue theater", 1, "theatre"),
        ("--span 0", 2, "from 1 to 400"),
        ("--who clerk", 2, "--say"),
        ("--say Hello --marks", 2, "cannot be used with"),
    ] {
        sandbox.run(&format!("preview mine {options}"), "").assert_fails(status, &[says]);
        assert!(!sandbox.path("preview").exists(), "{options}");
    }
}
