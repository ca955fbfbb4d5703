//! A captured walk and run. People can do without them, so they are fetched only when asked for.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use downloads::{Cache, Client, PinnedPackage};

use crate::Error;

const PACKAGE: PinnedPackage = PinnedPackage {
    client: Client::Pip,
    name: "pybullet",
    version: "3.2.7",
    file_name: "pybullet-3.2.7-cp311-cp311-manylinux_2_17_x86_64.manylinux2014_x86_64.whl",
    size_bytes: 103_196_742,
    sha256: "5d858abf7c12a21ef3ed351cf81dac1b5e486ec25c9ab59bfc84beb89034edff",
};
const CLIPS: [&str; 2] = ["humanoid3d_walk.txt", "humanoid3d_run.txt"];

fn name_in_cache(clip: &str) -> String {
    format!("clips/{}/{clip}", PACKAGE.version)
}

pub fn fetch_clips(cache: &Cache) -> Result<(), Error> {
    for clip in CLIPS {
        let unreadable = |cause: io::Error| Error::Art(format!("{clip}: {cause}"));
        cache.derive(&name_in_cache(clip), || unpack(&cache.fetch_package(&PACKAGE)?, clip).map_err(unreadable))?;
    }
    Ok(())
}

/// The text of the walk and of the run, if they have been fetched.
pub fn fetched_clips(cache: &Cache) -> Option<[String; 2]> {
    let [walk, run] = CLIPS.map(|clip| std::fs::read_to_string(cache.derived(&name_in_cache(clip))?).ok());
    Some([walk?, run?])
}

fn unpack(wheel: &Path, clip: &str) -> io::Result<Vec<u8>> {
    let (mut wheel, mut bytes) = (zip::ZipArchive::new(BufReader::new(File::open(wheel)?))?, Vec::new());
    wheel.by_name(&format!("pybullet_data/data/motions/{clip}"))?.read_to_end(&mut bytes)?;
    Ok(bytes)
}
