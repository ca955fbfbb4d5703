#![expect(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use cyclorama_mixer::{Audio, TestSignal};
use glam::Vec3;
use protocol::{BodyState, ClauseId, Phase, Snapshot, VoiceState};
use stage::Appearance;

use crate::rig::*;

thread_local! {
    static CALLS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        CALLS.set(CALLS.get() + 1);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn calls_in(work: impl FnOnce()) -> u64 {
    let before = CALLS.get();
    work();
    CALLS.get() - before
}

fn busy_moment(step: u32) -> Snapshot {
    let (clause, t) = (step / 10, u64::from(step % 170) * 20);
    let voice = VoiceState { clause: ClauseId(clause), radio: clause % 2 == 0, ..voice(t / 200 * 200, step as f32) };
    let count = if step % 90 < 5 { 200 } else { 5 };
    let moving = |n: u32| (!n.is_multiple_of(5)).then_some(Vec3::new(n as f32 % 5.0, 1.0, (step % 50) as f32 * 0.4));
    let names = ["motor", "rotor", "bang"];
    Snapshot {
        phase: if step % 50 > 45 { Phase::Paused } else { Phase::Running },
        sounds: (step / 8..step / 8 + count).map(|n| sound(n, names[n as usize % 3], moving(n), 110.0)).collect(),
        bodies: vec![BodyState { id: "walker".into(), speed: 3.0, ..Default::default() }],
        ..moment(t, [voice])
    }
}

#[test]
fn the_audio_side_never_allocates_or_frees() {
    let mut setup = in_a_street(with(
        "calibration-db = 75
        headphones = { channels = [7, 8], calibration-db = 80 }
        loudspeakers = [{ azimuth-deg = 40, distance = 2 }, { azimuth-deg = -40, distance = 3, delay-ms = 9 },
            { azimuth-deg = 180, elevation-deg = 30 }, { subwoofer = true, channel = 5 }]",
    ));
    setup.stage.appearances.insert("walker".into(), Appearance::Person(Default::default()));
    let (sound, stop, intercom) = (setup.sound.clone(), setup.emergency_stop.clone(), setup.intercom.clone());
    let (mut control, mut engine) = cyclorama_mixer::live(setup, 44_100, 1.0);
    let mut buffer = vec![0.0; 882 * engine.channels()];
    let (name, mut loudest) = (Audio { samples: tone(300.0, 100, 8000), sample_rate: 8000 }, 0.0_f32);
    for step in 0..1200 {
        match step % 100 {
            3 if step < 200 => control.start_test(1, TestSignal::Noise),
            13 => control.start_test(4, TestSignal::Clip(&name)),
            23 => control.start_test(3, TestSignal::Click { frame: engine.frames_rendered() + 999 }),
            33 => control.retune(&sound),
            43 => control.stop_test(),
            45 => intercom.speak(&tone(300.0, 400, 16_000)),
            53 => stop.engage(),
            55 => stop.release(),
            tenth if tenth % 10 == 0 => control.add_clause(ClauseId(step / 10), &tone(300.0, 180, 16_000), 16_000),
            _ => {}
        }
        assert!(calls_in(|| control.update(&busy_moment(step))) > 0, "the counter is not counting");
        // The device stalls for long enough to fill the ring.
        if !(300..1000).contains(&step) {
            assert_eq!(calls_in(|| engine.render(&mut buffer, 0.01)), 0, "at step {step}");
            loudest = loudest.max(peak(&buffer));
        }
    }
    assert!((0.05..0.9).contains(&loudest));

    control.update(&moment(0, []));
    drop(control);
    assert_eq!(calls_in(|| (0..200).for_each(|_| engine.render(&mut buffer, 0.01))), 0);
    assert_eq!(peak(&buffer), 0.0, "the reverberator has not come to rest");
}
