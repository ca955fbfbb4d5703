use std::f32::consts::PI;

use cyclorama_kit::shaping::*;
use cyclorama_kit::texture::{Canvas, Texel, cell, fractal};
use glam::{Vec2, Vec3, vec2, vec3};
use stage::model::Material;

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [stage::model::Vertex; 3]> {
    mesh.indices.chunks(3).map(|triangle| [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]))
}

#[test]
fn closed_shapes_hold_their_volume_and_face_outwards() {
    let corner = [(0.0, 0.0), (0.0, 2.0), (1.0, 2.0), (1.0, 1.0), (2.0, 1.0), (2.0, 0.0)].map(Vec2::from);
    let shapes = [
        ("cuboid", cuboid(vec3(1.0, 2.0, 3.0)).at(Vec3::X * 4.0).paired(), 12.0),
        ("bevelled", bevelled(vec3(1.0, 2.0, 3.0), 0.02), 6.0),
        ("extrusion", extrusion(&corner, 2.0).smoothed(30.0), 6.0),
        ("beam", beam(Vec3::ZERO, vec3(3.0, 4.0, 0.0), 0.2, 0.1), 0.1),
        ("cylinder", cylinder(1.0, 2.0, 48), 2.0 * PI),
        ("rod", rod(Vec3::ONE, vec3(1.0, 1.0, 3.0), 1.0, 48), 2.0 * PI),
        ("ellipsoid", ellipsoid(vec3(2.0, 4.0, 2.0), 64).simplified(0.002), 8.0 * PI / 3.0),
    ];
    for (name, mesh, expected) in shapes {
        let volume: f32 = triangles(&mesh).map(|[a, b, c]| a.position.dot(b.position.cross(c.position)) / 6.0).sum();
        assert!((volume / expected - 1.0).abs() < 0.015, "{name} holds {volume}");
        for [a, b, c] in triangles(&mesh) {
            let facing = (b.position - a.position).cross(c.position - a.position);
            assert!(facing.dot(a.normal) > -1e-6, "{name} has a normal that points in");
        }
    }
}

#[test]
fn an_assembly_shares_parts_and_drops_detail_with_distance() {
    let (surface, mut assembly) = (Surface::new(Material::default(), 2.0), Assembly::default());
    assembly.add(&surface, cuboid(Vec3::ONE));
    assembly.add_within(0.0..30.0, &surface.clone(), cuboid(Vec3::ONE));
    let [part] = &assembly.finish().parts[..] else { panic!("expected one part") };
    let levels: Vec<_> = part.levels.iter().map(|level| (level.range, level.indices.len() / 3)).collect();
    assert_eq!(levels, [(30.0, 24), (FAR, 12)]);
}

#[test]
fn noise_tiles() {
    for share in [0.13, 0.5, 0.77] {
        let (start, end) = (vec2(0.0, share), vec2(1.0, share - 1.0));
        assert!((fractal(start, [3, 5], 4, 1) - fractal(end, [3, 5], 4, 1)).abs() < 1e-4);
        assert!((cell(start, [3, 5], 1).edge - cell(end, [3, 5], 1).edge).abs() < 1e-4);
    }
}

#[test]
fn relief_leans_away_from_high_ground() {
    let slope = Canvas::paint(8, |uv| Texel::new(Vec3::ONE, uv.x + uv.y, 1.0));
    let [x, y, ..] = slope.relief_map(1.0).pixels[4 * 8 + 4];
    assert_eq!((x, y), (54, 201));
}
