//! A small set of models that the tests build themselves, with one of everything that the renderer draws.

use glam::{Vec2, vec2};
use stage::Piece;
use stage::model::{Cover, Level, Material, Model, ModelPart, Models, Movement, Placement, Texture, Vertex};

use crate::*;

pub fn texture(side: u32, pixel: impl Fn(Vec2) -> [u8; 4]) -> Option<Arc<Texture>> {
    let pixels = (0..side * side).map(|i| pixel((vec2((i % side) as f32, (i / side) as f32) + 0.5) / side as f32));
    Some(Arc::new(Texture { width: side, height: side, pixels: pixels.collect() }))
}

/// Each is a middle, and the ways to its right edge and its top. A texture repeats every `repeat` metres, or once.
pub fn quads(quads: &[[Vec3; 3]], repeat: Option<f32>, range: f32) -> Level {
    let mut level = Level { range, ..Level::default() };
    for &[middle, right, up] in quads {
        let first = level.vertices.len() as u32;
        let repeats = repeat.map_or(Vec2::ONE, |repeat| 2.0 * vec2(right.length(), up.length()) / repeat);
        level.vertices.extend([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y): (f32, f32)| Vertex {
            position: middle + right * x + up * y,
            normal: right.cross(up).normalize(),
            uv: vec2(1.0 + x, 1.0 - y) / 2.0 * repeats,
            colour: [255; 4],
            openness: 1.0,
        }));
        level.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    level
}

pub fn block(middle: Vec3, size: Vec3, range: f32) -> Level {
    let [x, y, z] = Vec3::AXES.map(|axis| axis * size / 2.0);
    let sides = [[z, x, y], [-z, -x, y], [x, -z, y], [-x, z, y], [y, x, -z], [-y, x, z]];
    quads(&sides.map(|[out, right, up]| [middle + out, right, up]), Some(1.0), range)
}

pub fn part(level: Level, material: Material) -> ModelPart {
    ModelPart { levels: vec![level], material: Arc::new(material), ..ModelPart::default() }
}

pub fn coloured(colour: Vec3) -> Material {
    Material { colour, ..Material::default() }
}

pub fn copy_at(position: Vec3) -> Placement {
    Placement { position, yaw_deg: 0.0, scale: 1.0, tint: [255; 3] }
}

/// Stands one model at the origin.
pub fn with_model(mut stage: Stage, snapshot: &Snapshot, parts: Vec<ModelPart>) -> Frame {
    stage.pieces.insert("model".into(), Piece::File(String::new()));
    stage.scenery.push(Scenery { piece: Some("model".into()), ..Scenery::default() });
    Frame { models: Arc::new(Models::from([("model".into(), Arc::new(Model { parts }))])), ..frame(&stage, snapshot) }
}

fn brick() -> Material {
    let within = |uv: Vec2| vec2((uv.x * 2.0 + (uv.y * 6.0).floor() / 2.0).fract(), (uv.y * 6.0).fract());
    let slope = |share: f32, edge: f32| {
        if share < edge {
            60
        } else if share > 1.0 - edge {
            196
        } else {
            128
        }
    };
    let is_mortar = |at: Vec2| at.x < 0.04 || at.y < 0.12;
    Material {
        colour_map: texture(64, |uv| if is_mortar(within(uv)) { [170, 165, 150, 255] } else { [160, 92, 66, 255] }),
        relief_map: texture(64, |uv| [slope(within(uv).x, 0.08), 255 - slope(within(uv).y, 0.2), 230, 255]),
        mottle: 0.4,
        ..Material::default()
    }
}

fn leaves() -> Material {
    let is_leaf = |uv: Vec2| ((uv * 5.0).fract() - 0.5).length() < 0.42 && (uv - 0.5).length() < 0.5;
    let colour_map = texture(64, |uv| [80, 120, 45, if is_leaf(uv) { 255 } else { 0 }]);
    Material { colour_map, cover: Cover::Cutout, thin: true, roughness: 0.7, ..Material::default() }
}

fn parts() -> Vec<ModelPart> {
    let far = f32::INFINITY;
    let crossed =
        |height: f32, half: f32| [Vec3::X, Vec3::Z].map(|axis| [Vec3::Y * height, axis * half, Vec3::Y * half]);
    let tuft_at = |i: u16| {
        let [x, z] = [0.754_877_7, 0.569_840_3].map(|step: f32| (f32::from(i) * step).fract());
        Placement { yaw_deg: f32::from(i) * 37.0, ..copy_at(vec3(1.5 + 9.0 * x, 0.0, -4.0 - 16.0 * z)) }
    };
    let road = quads(&[[vec3(-1.0, 0.0, -40.0), Vec3::X * 2.0, Vec3::NEG_Z * 50.0]], Some(1.0), far);
    let line = quads(&[[vec3(-1.0, 0.0, -40.0), Vec3::X * 0.06, Vec3::NEG_Z * 50.0]], None, far);
    let decal = |level: f32, layer| Material { cover: Cover::Decal { layer }, ..coloured(Vec3::splat(level)) };
    let pane = quads(&[[vec3(-0.6, 0.6, -5.0), Vec3::X * 0.5, Vec3::Y * 0.6]], None, far);
    let glass = Material { cover: Cover::Clear, opacity: 0.3, roughness: 0.1, ..coloured(vec3(0.05, 0.2, 0.3)) };
    let steel = Material { metalness: 1.0, roughness: 0.25, ..coloured(Vec3::splat(0.7)) };
    let lamp = Material { glow: vec3(2.0, 1.4, 0.5), ..coloured(Vec3::ZERO) };
    vec![
        part(block(vec3(-6.0, 2.0, -11.0), vec3(5.0, 4.0, 6.0), far), brick()),
        part(block(vec3(0.0, 60.0, -2500.0), vec3(900.0, 120.0, 100.0), far), coloured(vec3(0.05, 0.1, 0.04))),
        part(block(vec3(4.0, 1.0, -12.0), vec3(0.25, 2.0, 0.25), far), coloured(vec3(0.1, 0.07, 0.04))),
        part(
            quads(&crossed(3.5, 1.8).map(|[at, right, up]| [at + vec3(4.0, 0.0, -12.0), right, up]), None, far),
            leaves(),
        ),
        ModelPart {
            copies: (0..600).map(tuft_at).collect(),
            movement: Movement::Sway { share: 0.1 },
            shadowless: true,
            ..part(quads(&crossed(0.1, 0.2), None, 60.0), leaves())
        },
        part(line, decal(0.7, 1)),
        part(road, decal(0.09, 0)),
        part(pane, glass),
        part(block(vec3(1.0, 0.4, -6.0), Vec3::splat(0.8), far), steel),
        part(block(vec3(-3.4, 3.0, -8.2), Vec3::splat(0.3), far), lamp),
    ]
}

pub fn effect(kind: EffectKind, position: Vec3, colour: Colour, started_ms: u64) -> Effect {
    Effect { kind, position, colour, started: Time::from_millis(started_ms), stopped: None }
}

static MODELS: LazyLock<Frame> = LazyLock::new(|| {
    let stage = Stage { ground: Colour([112, 116, 78]), ..Stage::default() };
    with_model(stage, &Snapshot::default(), parts())
});

/// At 20 s, with a column of smoke.
pub fn yard(sun: Vec3) -> Frame {
    let mut frame = MODELS.clone();
    let (stage, snapshot) = (Arc::make_mut(&mut frame.stage), Arc::make_mut(&mut frame.snapshot));
    stage.sun = sun.normalize();
    stage.scenery.push(piece(Shape::Sphere, vec3(-2.0, 0.5, -6.5), Vec3::ONE, Colour([225; 3])));
    (snapshot.t, snapshot.viewpoint.position) = (Time::from_secs(20), EYE);
    snapshot.effects.push(effect(EffectKind::Smoke, vec3(-0.5, 0.5, -18.0), Colour([70; 3]), 0));
    frame
}

pub const AFTERNOON: Vec3 = vec3(-0.6, 0.62, 0.35);
