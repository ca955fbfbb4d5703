use crate::canvases::{camera, paint};
use crate::yard::effect;
use crate::*;

const SOURCE: Vec3 = vec3(0.0, 0.0, -40.0);

fn picture(millis: u64, effects: &[Effect], wind: Vec3) -> Image {
    let (mut stage, snapshot) = empty();
    stage.weather.wind = wind;
    let snapshot = Snapshot { t: Time::from_millis(millis), effects: effects.to_vec(), ..snapshot };
    paint(&frame(&stage, &snapshot), &[&[camera(-0.8, 0.8)]]).remove(0)
}

fn extent(millis: u64, effect: &Effect) -> Option<[f32; 4]> {
    red_bounds(&picture(millis, std::slice::from_ref(effect), Vec3::ZERO))
}

#[test]
fn smoke_rises_follows_the_wind_and_clears_from_below_once_it_stops() {
    let smoke = effect(EffectKind::Smoke, SOURCE, RED, 10_000);
    let [_, top, right, bottom] = extent(500_000, &smoke).unwrap();
    assert!(extent(9000, &smoke).is_none() && top < extent(12_000, &smoke).unwrap()[1] - 10.0);
    assert!(red_bounds(&picture(500_000, std::slice::from_ref(&smoke), Vec3::X * 5.0)).unwrap()[2] > right + 15.0);
    let stopped = Effect { stopped: Some(Time::from_secs(498)), ..smoke };
    assert!(extent(500_000, &stopped).unwrap()[3] < bottom - 4.0 && extent(504_000, &stopped).is_none());
}

#[test]
fn smoke_that_is_there_from_the_start_is_a_full_column() {
    let [_, top, _, bottom] = extent(0, &effect(EffectKind::Smoke, SOURCE, RED, 0)).unwrap();
    assert!(bottom - top > 20.0);
}

#[test]
fn a_blast_burns_and_then_clears() {
    let blast = effect(EffectKind::Blast, SOURCE, Colour([90; 3]), 1000);
    let bare = picture(0, &[], Vec3::ZERO);
    let shown = |millis| picture(millis, std::slice::from_ref(&blast), Vec3::ZERO);
    let flames =
        |image: Image| image.pixels[..256 * 64].iter().filter(|pixel| pixel[0] > 220 && pixel[2] < 170).count();
    assert!(flames(shown(1200)) > 100 && flames(shown(4000)) == 0);
    assert!(changed(&bare, &shown(4000)).is_some() && changed(&bare, &shown(9000)).is_none());
}

#[test]
fn a_low_rotor_raises_dust_and_tears_a_marker_s_smoke_away() {
    let rotor = |height: f32| effect(EffectKind::Downwash, SOURCE + vec3(-4.0, height, 0.0), Colour([150; 3]), 1000);
    let shown = |effects: &[Effect]| picture(20_000, effects, Vec3::ZERO);
    assert!(changed(&shown(&[]), &shown(&[rotor(60.0)])).is_none());
    assert!(changed(&shown(&[]), &shown(&[rotor(2.0)])).is_some_and(|[left, _, right, _]| right - left > 100.0));
    let marker = || effect(EffectKind::Marker, SOURCE, RED, 1000);
    let right_edge = |effects: &[Effect]| red_bounds(&shown(effects)).unwrap()[2];
    assert!(right_edge(&[marker(), rotor(2.0)]) > right_edge(&[marker()]) + 20.0);
}
