//! How evenly the projectors' light adds up.

use cyclorama_display::{Pattern, Showing};
use glam::DVec3;

use crate::room::{Room, direction};
use crate::{boxes, draw, keep, small};

/// Patches 0.2° wide, which is a little less than an eye can tell brightness across, all over the theatre's screen.
fn patches() -> impl Iterator<Item = [DVec3; 9]> {
    let patch = |across: i32, upwards: i32| {
        let look =
            |index| (f64::from(across) / 2.0 + (index % 3) as f64 * 0.1, f64::from(upwards) + (index / 3) as f64 * 0.1);
        std::array::from_fn(|index| direction(look(index).0, look(index).1))
    };
    (-149..149).flat_map(move |across| (-24..=11).map(move |upwards| patch(across, upwards)))
}

fn range(light: impl Fn(DVec3) -> f64) -> (f64, f64) {
    let levels = patches().map(|patch| patch.map(&light).iter().sum::<f64>() / 9.0);
    levels.fold((f64::MAX, 0.0), |(least, most), level| (least.min(level), most.max(level)))
}

/// The farthest that a patch is from a level, as a share of it.
pub fn unevenness(room: &Room, level: f64) -> f64 {
    let (least, most) = range(|look| room.light_towards(look).y);
    (most / level - 1.0).max(1.0 - least / level)
}

fn showing(text: &str, pattern: Pattern) -> Room {
    Room::new(text, draw(text, Showing::Pattern(&pattern)))
}

#[test]
fn even_fields_are_flat_across_the_overlaps_whatever_each_gamma_is() {
    let theatre = small("theatre");
    let mixed = theatre.replacen("gamma = 2.2", "gamma = 1.8\nblend-curve = 2.5\ntrim = [0, 0.1, 0, 0]", 1).replacen(
        "gamma = 2.2",
        "gamma = 2.6",
        1,
    );
    for (name, text) in [("theatre", theatre), ("mixed", mixed)] {
        for level in [0.05, 0.2, 0.5, 1.0] {
            let unevenness = unevenness(&showing(&text, Pattern::Grey { level }), level.into());
            println!("{name}, {level} of white: within {:.2}%", 100.0 * unevenness);
            assert!(unevenness < 0.02);
        }
    }
}

/// The world is painted apart for each projector, so this also holds the renderer to one brightness in all views.
#[test]
fn a_drawn_world_is_as_bright_in_an_overlap_as_one_projector_makes_it() {
    let (text, frame) = (small("theatre"), boxes([]));
    let room = Room::new(&text, draw(&text, Showing::Frame(&frame)));
    let mut tables: Vec<&str> = text.split("[[projector]]").collect();
    tables.remove(1);
    let alone = tables.join("[[projector]]");
    let alone = Room::new(&alone, draw(&alone, Showing::Frame(&frame)));
    let mut worst: f64 = 0.0;
    for (azimuth_deg, elevation_deg) in (10..30).flat_map(|across| [(across, 6.0), (across, -15.0)]) {
        let look = |index: i32| {
            direction(
                f64::from(azimuth_deg) + f64::from(index % 10) / 10.0,
                elevation_deg + f64::from(index / 10) / 10.0,
            )
        };
        let [blended, single] =
            [&room, &alone].map(|room| (0..100).map(|index| room.light_towards(look(index)).y).sum::<f64>());
        worst = worst.max((blended / single - 1.0).abs());
    }
    println!("sky and ground in an overlap: within {:.2}%", 100.0 * worst);
    assert!(worst < 0.02);
}

#[test]
fn four_pictures_that_meet_at_a_corner_add_up_too() {
    let projector = |(index, (x, y))| {
        format!(
            "[[projector]]\nname = '{index}'\nwidth = 320\nheight = 180\nposition = [{x}, {y}, 1]\nthrow-ratio = 1\ngamma = 2.2\n"
        )
    };
    let text = "name = 'a'\n[eye]\nposition = [0, 1.5, 0]\n[[wall]]\nname = 'w'\nwidth = 5\nheight = 2.8\nposition = [0, 1.5, -2]\nazimuth-deg = 0\n".to_owned()
        + &[(-1.1, 2.1), (1.15, 2.12), (-1.12, 0.85), (1.1, 0.9)].into_iter().enumerate().map(projector).collect::<String>();
    let room = showing(&text, Pattern::White);
    keep("four", || room.stitched(110, [38.0, -38.0]));
    for (x, y) in (-60..=60).flat_map(|x| (-30..=30).map(move |y| (x, y))) {
        let light = room.light_towards(DVec3::new(f64::from(x) * 0.04, f64::from(y) * 0.04, -2.0)).x;
        assert!((light - 1.0).abs() < 0.02, "{light} at {x}, {y}");
    }
}

#[test]
fn black_is_lifted_to_that_of_the_overlaps() {
    let text =
        small("theatre").replace("black-level = 0\n", "").replace("gamma = 2.2", "gamma = 2.2\nblack-level = 0.002");
    let (lifted, unlifted) =
        (showing(&text, Pattern::Black), Room::new(&text, draw(&small("theatre"), Showing::Pattern(&Pattern::Black))));
    let black = |room: &Room, azimuth_deg: f64| {
        (0..100).map(|step| room.light_towards(direction(azimuth_deg, -0.1 * f64::from(step))).x).sum::<f64>() / 100.0
    };
    assert!((black(&unlifted, 25.0) / black(&unlifted, 0.0) - 2.0).abs() < 1e-6);
    for azimuth_deg in [-60.0, -25.0, 0.0, 12.0, 17.0, 25.0, 40.0] {
        assert!(
            (black(&lifted, azimuth_deg) / 0.004 - 1.0).abs() < 0.02,
            "{azimuth_deg}: {}",
            black(&lifted, azimuth_deg)
        );
    }
    assert!(unevenness(&showing(&text, Pattern::White), 1.0) < 0.02);
}

#[test]
fn colour_gains_scale_one_projector_s_light() {
    let room = showing(&small("theatre").replace("colour = [1, 1, 1]", "colour = [1, 0.8, 0.5]"), Pattern::White);
    assert!(room.light_towards(direction(55.0, 0.0)).abs_diff_eq(DVec3::new(1.0, 0.8, 0.5), 0.01));
    assert!(room.light_towards(direction(0.0, 0.0)).abs_diff_eq(DVec3::ONE, 0.001));
}

/// A pixel that covers less of the screen lights it more.
#[test]
fn even_light_makes_up_for_the_parts_of_the_screen_that_are_nearer_a_lens() {
    let spread = |text: &str| {
        let room = showing(text, Pattern::White);
        let (least, most) = range(|look| {
            let (point, normal) = room.screen_towards(look).unwrap();
            let lux = |projector: &crate::room::Projector| {
                let moved =
                    |along: DVec3| projector.pixel_towards(point + along * 1e-4) - projector.pixel_towards(point);
                room.sent(projector, point).x * moved(DVec3::Y).perp_dot(moved(normal.cross(DVec3::Y))).abs()
            };
            room.projectors.iter().filter(|projector| projector.reaches(point, normal)).map(lux).sum()
        });
        most / least - 1.0
    };
    let (plain, evened) = (spread(&small("theatre")), spread(&format!("even-light = true\n{}", small("theatre"))));
    println!("an ideal lens's illuminance varies by {:.1}%, or {:.1}% evened", 100.0 * plain, 100.0 * evened);
    assert!(plain > 0.1 && evened < 0.02);
}
