//! What keeps a live picture smooth. No device is involved.

use std::time::{Duration, Instant};

use cyclorama_render::{Glide, Governor, Quality};

use crate::*;

const BUDGET: Duration = Duration::from_millis(11);

fn frames_until_change(governor: &mut Governor, took: impl Fn(usize) -> u64) -> Option<usize> {
    let before = governor.quality();
    (0..20_000).position(|i| governor.observe(Duration::from_millis(took(i)), BUDGET) != before)
}

#[test]
fn quality_drops_quickly_ignores_a_hiccup_and_returns_ever_more_slowly() {
    let mut governor = Governor::new(Quality::Medium);
    assert_eq!(frames_until_change(&mut governor, |i| if i % 50 == 0 { 400 } else { 2 }), None);
    let mut returns = Vec::new();
    for _ in 0..2 {
        assert!(frames_until_change(&mut governor, |_| 14).unwrap() < 15 && governor.quality() == Quality::Low);
        assert_eq!(frames_until_change(&mut governor, |_| 9), None);
        returns.push(frames_until_change(&mut governor, |_| 3).unwrap());
    }
    assert!(returns[0] > 500 && returns[1] > returns[0] * 3 / 2, "{returns:?}");
    assert_eq!(frames_until_change(&mut Governor::new(Quality::Lowest), |_| 900), None);
}

#[test]
fn a_quality_is_read_by_its_name() {
    assert!(Quality::ALL.iter().all(|quality| quality.to_string().parse() == Ok(*quality)));
    assert!("ultra".parse::<Quality>().unwrap_err().contains("found \"ultra\""));
}

/// Someone who goes a metre a second.
fn walking(millis: u64) -> Frame {
    let position = Vec3::X * millis as f32 / 1000.0;
    let (viewpoint, bodies) =
        (Viewpoint { position, ..Viewpoint::default() }, vec![BodyState { position, ..BodyState::default() }]);
    frame(&Stage::default(), &Snapshot { t: Time::from_millis(millis), viewpoint, bodies, ..Snapshot::default() })
}

#[test]
fn frames_between_snapshots_move_evenly_and_stay_close_behind() {
    for rate_hz in [60.0, 90.0, 144.0] {
        let (mut glide, start, mut last) = (Glide::default(), Instant::now(), 0.0);
        for i in 0..300 {
            let now_s = f64::from(i) / rate_hz;
            let shown = glide.at(&walking((now_s * 50.0) as u64 * 20), start + Duration::from_secs_f64(now_s)).snapshot;
            let (x, step) = (f64::from(shown.bodies[0].position.x), f64::from(shown.bodies[0].position.x) - last);
            assert!(shown.viewpoint.position == shown.bodies[0].position && (x - shown.t.seconds()).abs() < 0.001);
            assert!(
                i < 60 || (step * rate_hz - 1.0).abs() < 0.1 && now_s - x < 0.04,
                "{step} at frame {i} of {rate_hz} Hz"
            );
            last = x;
        }
    }
}

#[test]
fn a_pause_a_seek_and_a_slow_display_show_the_newest_snapshot() {
    let (mut glide, start) = (Glide::default(), Instant::now());
    let mut shown = |t_ms, now_ms| {
        (glide.at(&walking(t_ms), start + Duration::from_millis(now_ms)) == walking(t_ms), glide.is_moving())
    };
    assert_eq!([shown(1000, 0), shown(1020, 5), shown(1020, 50)], [(true, false), (false, true), (true, false)]);
    assert_eq!([shown(400, 55), shown(9000, 60), shown(9040, 300)], [(true, false); 3]);
}
