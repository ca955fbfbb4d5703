//! The `[headset]` and `[controls]` of a venue.

use cyclorama_venue::{Deed, Mirror, Venue};
use textfile::TextFile;

fn parse(text: &str) -> Result<Venue, String> {
    Venue::parse(&TextFile::new("room.toml", &format!("name = 'a'\n{text}"))).map_err(|faults| faults.to_string())
}

#[test]
fn a_headset_stands_skips_the_drive_and_is_mirrored_unless_told_otherwise() {
    let headset = parse("[headset]").unwrap().headset.unwrap();
    assert_eq!((headset.seated, headset.drive_in, headset.mirror), (false, false, Mirror::LeftEye));
    let built_in = Venue::parse(&TextFile::new("headset", include_str!("../../../../venue-config/headset.toml")));
    assert_eq!(built_in.unwrap().headset, Some(headset));
}

#[test]
fn a_binding_replaces_only_its_own_key() {
    let controls =
        parse("[controls]\nkeys = { t = 'talk', space = 'nothing' }\nclicker.blank = 'operate'").unwrap().controls;
    assert_eq!(["t", "space", "r"].map(|key| controls.keys[key]), [Deed::Talk, Deed::Nothing, Deed::Radio]);
    assert_eq!([controls.clicker["blank"], controls.shifted_clicker["blank"]], [Deed::Operate, Deed::Forward]);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, says) in [
        ("[controls.keys]\nescape = 'talk'", "always the emergency stop"),
        ("[controls.keys]\npage-up = 'talk'", "[controls.clicker]"),
        ("[controls.keys]\nspcae = 'talk'", "space"),
        ("[controls.gamepad]\ncross = 'talk'", "south"),
        ("[controls.clicker]\nnext = 'shout'", "turn-left"),
        ("[controls]\nturn-deg = 0", "from 5 to 90"),
        ("[headset]\nrender-scale = nan", "from 0.1 to 2"),
    ] {
        let fault = parse(text).unwrap_err();
        assert!(fault.contains(says) && fault.contains("room.toml:3"), "{fault}");
    }
}
