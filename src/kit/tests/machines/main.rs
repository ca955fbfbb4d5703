//! Machines as an author declares them, measured from their meshes.

mod controls;
mod soundness;
mod vehicles;

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::Vec3;
use stage::model::{Model, ModelPart};
use stage::{Machine, Piece, Stage};

/// One of each kind under the kind's name, and then variations.
const DECLARED: &str = r##"
utility-vehicle.utility-vehicle = { camouflage = ["#5a4634", "#242624"], dirt = 0.5, lettering = "UN", plate = "A 1" }
hatchback.hatchback = {}
truck.truck = { dirt = 1, lettering = "WWWWWWWWWWWWWWWWWWWWWWWW" }
van.van = { lettering = "Вести 新闻" }
helicopter.helicopter = { red-crosses = true, doors-open = true }
generator.generator = {}
tent.tent = {}
crate.crate = {}
jerrycan.jerrycan = {}
cable-reel.cable-reel = {}
floodlight.floodlight = {}
stretcher.stretcher = {}
camera.camera = {}
plank.plank = {}
lantern.lantern = {}
oiler.oiler = {}
first-aid.first-aid = {}
purse.purse = {}
basket.basket = {}
rope.rope = {}
bucket.bucket = {}
fishing-rod.fishing-rod = {}
papers.papers = {}
token.token = { label = "1" }
barrier.barrier = { label = "STOP" }
cable.cable = { through = [[0, 0, 0], [1, 0, 0], [0, 0, 0]] }
toggle.toggle = { label = "BATTERY" }
knob.knob = {}
button.button = {}
lamp.lamp = {}
valve.valve = {}
pump.pump = {}
dipstick.dipstick = {}
cap.cap = {}
filter.filter = {}
louvres.louvres = {}
breaker.breaker = {}
earth-rod.earth-rod = {}
gauge.gauge = { scale = [0, 300], divisions = 6, green = [200, 250] }
struck-left.hatchback = { damage = 1, struck = "left" }
struck-right.utility-vehicle = { damage = 1 }
"##;

static BUILT: LazyLock<BTreeMap<String, (Machine, Arc<Model>)>> = LazyLock::new(|| {
    let machines: BTreeMap<String, Machine> = toml::from_str(DECLARED).unwrap();
    let pieces = machines.iter().map(|(name, machine)| (name.as_str().into(), Piece::Machine(machine.clone())));
    let models = cyclorama_kit::build(&Stage { pieces: pieces.collect(), ..Stage::default() });
    let with_model = |(name, machine): (String, Machine)| {
        let model = models[&protocol::Id::from(name.as_str())].clone();
        (name, (machine, model))
    };
    machines.into_iter().map(with_model).collect()
});

fn model(name: &str) -> &'static Model {
    &BUILT[name].1
}

/// Of the finest level.
fn triangles(part: &ModelPart) -> impl Iterator<Item = [Vec3; 3]> {
    let level = &part.levels[0];
    level.indices.chunks_exact(3).map(|it| [0, 1, 2].map(|corner| level.vertices[it[corner] as usize].position))
}

fn bounds<'a>(parts: impl IntoIterator<Item = &'a ModelPart>) -> (Vec3, Vec3) {
    let points = parts.into_iter().flat_map(triangles).flatten();
    points.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| (low.min(point), high.max(point)))
}

/// The distance to the first face of these parts that looks towards the ray.
fn first_hit<'a>(parts: impl IntoIterator<Item = &'a ModelPart>, from: Vec3, along: Vec3) -> Option<f32> {
    let hits = parts.into_iter().flat_map(triangles).filter_map(|[a, b, c]| {
        let normal = (b - a).cross(c - a);
        let distance = normal.dot(a - from) / normal.dot(along);
        let point = from + along * distance;
        let is_inside = [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0);
        (normal.dot(along) < 0.0 && distance > 0.0 && is_inside).then_some(distance)
    });
    hits.min_by(f32::total_cmp)
}
