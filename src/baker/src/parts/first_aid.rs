//! An armband and a bag for one who gives first aid, and bandages for one who has had it.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use stage::Headgear;

use super::clothes::Layers;
use super::fabric::{ridges, weave, worn};
use super::rifle::shoulder_strap;
use crate::figure::Figure;
use crate::maths::{noise, outward, ragged_noise, ramp};
use crate::surface::{Band, Bar, Surface};
use crate::texture::{Class, Piece, Texel, rgb};

pub const HEAD_BANDAGE_WIDTH: f32 = 0.04;

/// The middle and the axis of the bandage round the head.
pub fn head_bandage_plane(figure: &Figure) -> (Vec3, Vec3) {
    (figure.on_head(vec3(0.0, 0.778, 0.056)), vec3(0.09, 1.0, -0.16).normalize())
}

/// The cross reaches 1 from the middle.
fn with_cross(ground: Vec3, at: Vec2) -> Vec3 {
    ground.lerp(rgb(0xb81e22), ramp(1.04, 0.96, at.abs().max_element()) * ramp(0.37, 0.29, at.abs().min_element()))
}

/// Round a limb, `share` of the way from one joint to the next.
fn cuff(figure: &Figure, over: &Surface, joints: [&str; 2], share: f32, width: f32, front: Vec3) -> Surface {
    let [from, to] = joints.map(|joint| figure.joint(joint));
    let (centre, width) = (from.lerp(to, share), width * figure.scale);
    let limb = over.touching(|point| point.is_on_arm() && point.position.x * centre.x > 0.0);
    Band { centre, axis: from - to, front, width, lift: 0.004 * figure.scale, reach: PI, steps: 20 }.over(&limb)
}

pub fn armband<'a>(figure: &'a Figure, layers: &mut Layers, colour: Vec3) -> Piece<'a> {
    let arm = layers.top.clone().joined(&layers.bare);
    let surface = cuff(figure, &arm, ["upperarm_l", "lowerarm_l"], 0.6, 0.085, vec3(1.0, 0.8, 0.8));
    // It presses the sleeve's folds flat.
    let (shoulder, elbow) = (figure.joint("upperarm_l"), figure.joint("lowerarm_l"));
    let (centre, axis) = (shoulder.lerp(elbow, 0.6), (elbow - shoulder).normalize());
    layers.top = std::mem::take(&mut layers.top).changed(|point| {
        let offset = (point.position - centre) / figure.scale;
        if point.is_on_arm() && offset.length() < 0.12 {
            point.position -=
                offset.reject_from(axis) * figure.scale * 0.18 * ramp(0.055, 0.035, offset.dot(axis).abs());
        }
    });
    Piece::new(Class::Cloth, surface, figure.tile(192, 48), move |texel| {
        worn(figure, with_cross(colour, (texel.uv - 0.5) * vec2(11.0, 2.6)), texel)
    })
}

/// It rides behind the left hip, clear of the arm.
pub fn bag<'a>(figure: &'a Figure, layers: &Layers, colour: Vec3) -> [Piece<'a>; 2] {
    const AZIMUTH: f32 = 2.3;
    let (centre, half_size) =
        (figure.joint("pelvis").with_y(figure.level(0.12)), vec3(0.115, 0.09, 0.048) * figure.scale);
    let seat = layers.trunk.last_hit(centre, outward(AZIMUTH)).unwrap_or_else(|| layers.trunk.nearest(centre));
    let middle = seat.position + outward(AZIMUTH) * half_size.z * 0.85;
    let placing = Affine3A::from_rotation_translation(Quat::from_rotation_y(AZIMUTH), middle);
    let surface =
        Bar { half_size, bevel: 0.5, taper: 0.9 }.surface(placing, seat.weights.mix(&figure.rigid("spine_01"), 0.5));
    let bag = Piece::new(Class::Cloth, surface, figure.tile(192, 96), move |texel| {
        let at = texel.home;
        let canvas = colour * if at.y > -0.55 { 1.15 } else { 1.0 - 0.6 * ramp(-0.7, -0.55, at.y) };
        let from_badge = vec2(at.x * 1.28, at.y - 0.12);
        let is_badge = figure.recipe.look.armband.is_some() && at.z > 0.9 && from_badge.length() < 0.55;
        worn(figure, if is_badge { with_cross(rgb(0xe4e2da), from_badge / 0.4) } else { canvas }, texel)
    });
    let bag = bag.with_relief(|texel| {
        0.002 * ridges(texel.position * 28.0) + 0.003 * ramp(-0.6, -0.5, texel.home.y) + weave(texel)
    });
    [bag, shoulder_strap(figure, layers, -1.0, colour * 1.2)]
}

pub fn bandages<'a>(figure: &'a Figure, layers: &Layers) -> Vec<Piece<'a>> {
    let ((centre, axis), size) = (head_bandage_plane(figure), figure.head_scale.y);
    let band = Band {
        centre,
        axis,
        front: Vec3::Z,
        width: HEAD_BANDAGE_WIDTH * size,
        lift: 0.006 * size,
        reach: PI,
        steps: 36,
    };
    let head = band.over(&figure.body.touching(|point| point.home.y > 0.74));
    let arm = cuff(figure, &layers.top.clone().joined(&layers.bare), ["lowerarm_r", "hand_r"], 0.55, 0.1, Vec3::Y);
    let turn = |texel: &Texel| (texel.uv.y * 3.0 + 0.7 * (texel.uv.x * 2.0 * PI).sin()).rem_euclid(1.0);
    let gauze = move |texel: &Texel, stain_at: f32| {
        let cloth =
            rgb(0xd8d3c6) * (0.72 + 0.28 * ramp(0.0, 0.35, turn(texel))) * (1.0 + 0.06 * noise(texel.position * 600.0));
        let from_stain = ((texel.uv - vec2(stain_at, 0.45)) * vec2(22.0, 2.4)).length();
        let stain = ramp(1.0, 0.3, from_stain + 0.35 * ragged_noise(texel.position * 130.0));
        cloth.lerp(rgb(0x8c3a30), 0.92 * stain)
    };
    let bandage = |(surface, stain_at)| {
        Piece::new(Class::Cloth, surface, figure.tile(192, 48), move |texel| gauze(texel, stain_at))
            .with_relief(move |texel| 0.0012 * turn(texel) + 2.0 * weave(texel))
    };
    let on_head = (figure.recipe.look.headgear == Headgear::None).then_some((head, 0.58));
    on_head.into_iter().chain([(arm, 0.5)]).map(bandage).collect()
}
