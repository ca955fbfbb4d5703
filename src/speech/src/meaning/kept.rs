use downloads::Cache;
use sha2::{Digest, Sha256};

use super::{MIDDLE_LAYER, MIDDLE_WEIGHT, NETWORK};
use crate::Error;

/// Numbers that depend only on the model and on `key`. They are made once, and then read from the cache. Where the
/// cache cannot be written, they are made each time.
pub fn kept(key: &str, make: &dyn Fn() -> Result<Vec<f32>, String>) -> Result<Vec<f32>, String> {
    let hash = format!("{:x}", Sha256::digest(format!("{MIDDLE_LAYER} {MIDDLE_WEIGHT} {key}")));
    let name = format!("{}/{:.12}-examples/{hash:.32}.f32", NETWORK.repository, NETWORK.sha256);
    let as_bytes = || {
        let numbers = make().map_err(|cause| Error::model(NETWORK.repository.as_ref(), cause))?;
        Ok::<_, Error>(numbers.into_iter().flat_map(f32::to_le_bytes).collect())
    };
    let path = Cache::from_environment().ok().and_then(|cache| cache.derive(&name, as_bytes).ok());
    match path.and_then(|path| std::fs::read(path).ok()) {
        Some(bytes) => Ok(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()),
        None => make(),
    }
}
