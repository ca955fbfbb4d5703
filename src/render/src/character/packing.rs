//! Gathers a glTF file and the buffers and images that lie beside it into one file.

use base64::Engine;
use gltf::Glb;
use serde_json::Value;

use super::ModelError;

/// The same file, with a data URI in place of each neighbour that it names. `read` is given a path from the file's own
/// folder, and gives the bytes or the cause. What is not glTF comes back as it is, for a loader to say so.
pub fn self_contained(file: Vec<u8>, read: &dyn Fn(&str) -> Result<Vec<u8>, String>) -> Result<Vec<u8>, ModelError> {
    let Some(mut json) = json_of(&file) else { return Ok(file) };
    let mut is_changed = false;
    for list in ["buffers", "images"] {
        let entries = json.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
        for uri in entries.filter_map(|entry| entry.get_mut("uri")) {
            let Some(path) = uri.as_str().filter(|uri| !uri.starts_with("data:")).map(unescaped) else { continue };
            let bytes = read(&path).map_err(|cause| ModelError(format!("needs `{path}`, which {cause}")))?;
            let kind = match bytes[..] {
                _ if list == "buffers" => "application/octet-stream",
                [0xff, 0xd8, ..] => "image/jpeg",
                _ => "image/png",
            };
            *uri = format!("data:{kind};base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes)).into();
            is_changed = true;
        }
    }
    if !is_changed {
        return Ok(file);
    }
    let text = json.to_string().into_bytes();
    match binary(&file) {
        Some(glb) => {
            Glb { json: text.into(), ..glb }.to_vec().map_err(|cause| ModelError(format!("is damaged: {cause}")))
        }
        None => Ok(text),
    }
}

fn binary(file: &[u8]) -> Option<Glb<'_>> {
    // The library subtracts the header's own size from the length that it gives.
    let length = u32::from_le_bytes(*file.get(8..)?.first_chunk()?);
    (length >= 12).then(|| Glb::from_slice(file).ok())?
}

pub(super) fn json_of(file: &[u8]) -> Option<Value> {
    serde_json::from_slice(binary(file).as_ref().map_or(file, |glb| &glb.json)).ok()
}

/// A URI writes a space as `%20`, and some exporters write Windows's slashes.
fn unescaped(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/")
}
