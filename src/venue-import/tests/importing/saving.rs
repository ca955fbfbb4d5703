use cyclorama_venue_import::Options;

use crate::layouts::EAR;
use crate::meshes::OBJ;
use crate::{Folder, shown};

#[test]
fn nothing_is_overwritten() {
    for (taken, cause) in [("room.toml", "room.toml: exists already"), ("room-files", "room-files: exists already")] {
        let folder = Folder::with(&[("a.obj", OBJ.as_bytes()), (taken, b"mine")]);
        assert!(folder.import("a.obj", &Options::default()).err().unwrap().contains(cause));
        assert_eq!(std::fs::read(folder.0.path().join(taken)).unwrap(), b"mine");
        assert_eq!(std::fs::read_dir(folder.0.path()).unwrap().count(), 2);
    }
}

#[test]
fn imports_build_on_each_other_and_take_their_files_along() {
    let folder = Folder::with(&[("a.obj", OBJ.as_bytes()), ("a.yaml", EAR.as_bytes())]);
    let text = |name: &str| std::fs::read_to_string(folder.0.path().join(name)).unwrap();
    folder.import("a.obj", &Options::default()).unwrap();
    assert!(
        text("room.toml").contains("# device = \"USB Audio\"")
            && text("room.toml").contains("# - OBJ statements not used")
    );
    let adding = Options { adds: true, azimuth_deg: Some(-90.0), ..Options::default() };
    folder.import_onto(&text("room.toml"), "a.obj", "two.toml", &adding).unwrap();

    std::fs::create_dir(folder.0.path().join("elsewhere")).unwrap();
    let venue =
        folder.import_onto(&text("two.toml"), "a.yaml", "elsewhere/all.toml", &Options::default()).unwrap().venue;
    ["room-files", "two-files"].iter().for_each(|name| std::fs::remove_dir_all(folder.0.path().join(name)).unwrap());
    assert_eq!(venue.outputs().iter().map(|output| &output.name).collect::<Vec<_>>(), ["projector", "projector-2"]);
    assert!(shown(&venue, 0, [1.0, 0.0]).unwrap().z < -0.99 && shown(&venue, 1, [1.0, 0.0]).unwrap().x > 0.99);
    assert_eq!((&*venue.name, venue.sound.layout.loudspeakers().len()), ("all", 3));
}
