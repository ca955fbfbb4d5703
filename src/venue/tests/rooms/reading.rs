use cyclorama_venue::{Mesh, Venue};

use crate::{CAVE, MONITORS, THEATRE, file, venue};

#[test]
fn every_fault_names_its_line_and_cause() {
    let room = "name = 'a'\n[[wall]]\nname = 'front'\nwidth = 4\nheight = 2\nposition = [0, 1, -2]\n\
                [[projector]]\nname = 'p'\nwidth = 640\nheight = 400\n";
    let lens = "position = [0, 1, 2]\nthrow-ratio = 1\n";
    for (keys, line, cause) in [
        (String::new(), 8, "exactly one of `position`, `fills` and `picture`"),
        ("position = [0, 1, 2]".into(), 8, "either `throw-ratio` or `horizontal-fov-deg`"),
        ("throw-ratio = 1\nposition = [0, 2,6, 2]".into(), 12, "takes 3 numbers here, not 4"),
        ("throw-ratio = 1\nposition = [0, 2600, 2]".into(), 12, "from -100 to 100, not 2600"),
        ("fills = 'frnot'".into(), 11, "did you mean `front`?"),
        ("fills = 'front'\nrear = true".into(), 12, "describes a lens"),
        (format!("{lens}lens-shift = [0, 50]"), 13, "from -2 to 2, not 50"),
        (format!("{lens}gamma = nan"), 13, "from 1 to 3.5, not NaN"),
        (format!("{lens}mesh = 'a.obj'"), 13, "goes with `picture` or `fills`"),
        (format!("{lens}points = [[[0, 0], [0, 0]]]"), 13, "from 2 to 17 rows"),
        (format!("{lens}points = [[[0, 0], [0, 0]],\n[[0, 0]]]"), 14, "has 2, so each row must"),
        (format!("{lens}points = [[[0, 0], [0, 0]],\n[[0, 0], [101, 0]]]"), 14, "from -100 to 100, not 101"),
        ("picture = { left-deg = -30, right-deg = 30, down-deg = 9, up-deg = 9 }".into(), 11, "count outwards"),
        (format!("{lens}[spanning]\ncorners = [[0, 0], [640, 0]]"), 14, "one for each of the 1 outputs"),
        (format!("{lens}[eye]\nposition = [0, 0, 1.65]"), 14, "above the floor"),
    ] {
        let faults = Venue::parse(&file(&format!("{room}{keys}"))).unwrap_err().0;
        assert!(faults.len() == 1 && faults[0].line == Some(line) && faults[0].cause.contains(cause), "{faults:?}");
    }
}

#[test]
fn a_connector_makes_an_output_fill_its_display() {
    let outputs = venue(&THEATRE.replace("# connector = \"DP-2\"", "connector = \"DP-2\"")).outputs();
    let shown: Vec<_> = outputs.iter().map(|output| (output.connector.as_deref(), output.fullscreen)).collect();
    assert_eq!(shown, [(None, false), (Some("DP-2"), true), (None, false)]);
}

#[test]
fn a_spanning_window_holds_the_outputs_in_a_row_or_where_it_is_told() {
    let row = venue(&format!("{MONITORS}[spanning]")).spanning.unwrap();
    assert_eq!((row.width, row.height, row.rectangles[2]), (5760, 1080, [3840, 0, 1920, 1080]));
    let square = venue(&format!("{CAVE}[spanning]\ncorners = [[0, 0], [1920, 0], [0, 1200]]")).spanning.unwrap();
    assert_eq!((square.width, square.height, square.rectangles[2]), (3840, 2400, [0, 1200, 1920, 1200]));
}

#[test]
fn a_mesh_is_read_from_the_bottom_left_and_written_back_the_same() {
    let text = "v -1 -1 0\nv 1 -1 0\nv 1 0 0\nv -1 0 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4";
    let mesh = Mesh::from_obj(&file(text)).unwrap();
    assert_eq!(
        (mesh.triangles.len(), mesh.nodes[2].place.into(), mesh.nodes[2].shows.into()),
        (2, [1.0, 0.5], [1.0, 0.0])
    );
    assert_eq!(Mesh::from_obj(&file(&mesh.to_obj())).unwrap(), mesh);
    for (text, cause) in [
        (text.replace("v 1 0 0", "v 1920 0 0"), "not pixels or metres"),
        (text.replace("v 1 0 0", "v nan 0 0"), "far outside"),
        (text.replace("4/4", "9/4"), "not a sound OBJ mesh"),
        ("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3".into(), "needs a texture coordinate"),
        (String::new(), "no faces"),
    ] {
        let fault = Mesh::from_obj(&file(&text)).unwrap_err();
        assert!(fault.cause.contains(cause), "{fault}");
    }
}
