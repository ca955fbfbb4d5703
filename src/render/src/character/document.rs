//! A glTF file and the bytes that it refers to, checked so that reading them cannot go out of bounds.

use std::borrow::Cow;

use base64::Engine;
use glam::Mat4;
use gltf::accessor::{DataType, Dimensions};
use gltf::{Accessor, Gltf, Node};

/// No one attribute may have more elements than this.
const MOST_ELEMENTS: usize = 6_000_000;
/// Placing a node walks through all that are above it.
const MOST_NODES: usize = 100_000;
const DEEPEST_NODE: usize = 256;
/// A file may insist on these. Props use the first two, and the others only change how it would be lit.
const HARMLESS_EXTENSIONS: [&str; 4] =
    ["KHR_texture_transform", "KHR_materials_emissive_strength", "KHR_materials_unlit", "KHR_lights_punctual"];

pub(super) struct Document {
    pub gltf: gltf::Document,
    buffers: Vec<Vec<u8>>,
    /// By node.
    pub parents: Vec<Option<usize>>,
    pub file_from_node: Vec<Mat4>,
}

impl Document {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        let unusable = |error| match error {
            gltf::Error::Validation(faults) => {
                let (path, fault) = &faults[0];
                format!("is not glTF 2.0 that can be used: {path}: {fault}")
            }
            other => format!("is not glTF 2.0: {other}"),
        };
        let Gltf { document, mut blob } = Gltf::from_slice_without_validation(bytes).map_err(unusable)?;
        let mut json = document.into_json();
        let is_harmless = |name: &String| HARMLESS_EXTENSIONS.contains(&name.as_str());
        if let Some(name) = std::mem::take(&mut json.extensions_required).into_iter().find(|name| !is_harmless(name)) {
            return Err(format!("needs the extension {name}, which is not supported; export it without that"));
        }
        let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
        if primitives.flat_map(|it| it.attributes.values()).any(|accessor| accessor.value() >= json.accessors.len()) {
            return Err("has a mesh that refers to an accessor that is missing".into());
        }
        if json.nodes.len() > MOST_NODES {
            return Err(format!("has {} nodes, and the limit is {MOST_NODES}", json.nodes.len()));
        }
        let gltf = gltf::Document::from_json(json).map_err(unusable)?;
        let buffers = gltf.buffers().map(|buffer| match buffer.source() {
            gltf::buffer::Source::Bin => blob.take().ok_or_else(|| "lacks its binary chunk".to_owned()),
            gltf::buffer::Source::Uri(uri) => embedded(uri),
        });
        let buffers = buffers.collect::<Result<_, _>>()?;
        let mut parents = vec![None; gltf.nodes().len()];
        for node in gltf.nodes() {
            node.children().for_each(|child| parents[child.index()] = Some(node.index()));
        }
        let mut document = Self { gltf, buffers, parents, file_from_node: Vec::new() };
        document.file_from_node = document.place_nodes()?;
        Ok(document)
    }

    fn place_nodes(&self) -> Result<Vec<Mat4>, String> {
        let local: Vec<_> =
            self.gltf.nodes().map(|node| Mat4::from_cols_array_2d(&node.transform().matrix())).collect();
        let place = |node: Node| match self.lineage(node.index()).nth(DEEPEST_NODE) {
            Some(_) => Err(format!(
                "has a node that is its own ancestor, or more than {DEEPEST_NODE} nodes, above {}",
                label(&node)
            )),
            None => Ok(self.lineage(node.index()).fold(Mat4::IDENTITY, |below, above| local[above] * below)),
        };
        self.gltf.nodes().map(place).collect()
    }

    /// The node, its parent, and so on up.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    /// The nodes of the file's scene that have a mesh.
    pub fn mesh_nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let scene = self.gltf.default_scene().or_else(|| self.gltf.scenes().next());
        let roots: Option<Vec<usize>> = scene.map(|scene| scene.nodes().map(|root| root.index()).collect());
        let is_shown = move |node: &Node| {
            roots.as_ref().is_none_or(|roots| self.lineage(node.index()).any(|above| roots.contains(&above)))
        };
        self.gltf.nodes().filter(|node| node.mesh().is_some()).filter(is_shown)
    }

    pub fn buffer(&self, buffer: gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    fn view(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        self.buffer(view.buffer())?.get(view.offset()..view.offset().checked_add(view.length())?)
    }

    pub fn decode<T>(&self, image: &gltf::Image, decode: impl Fn(&[u8]) -> Result<T, String>) -> Result<T, String> {
        let name = image.name().map_or_else(|| image.index().to_string(), |name| format!("`{name}`"));
        decode(&self.image(image)?).map_err(|cause| format!("has an unusable image {name}: {cause}"))
    }

    fn image(&self, image: &gltf::Image) -> Result<Cow<'_, [u8]>, String> {
        match image.source() {
            gltf::image::Source::View { view, .. } => {
                self.view(&view).map(Cow::from).ok_or_else(|| format!("is cut short in image {}", image.index()))
            }
            gltf::image::Source::Uri { uri, .. } => embedded(uri).map(Cow::from),
        }
    }

    /// The library's readers panic on an accessor of the wrong type, and pass over one that overruns its buffer.
    pub fn check(
        &self,
        what: &str,
        accessor: &Accessor,
        shapes: &[Dimensions],
        types: &[DataType],
    ) -> Result<(), String> {
        let fault = |cause: &str| Err(format!("has {what} (accessor {}) that {cause}", accessor.index()));
        let fits = |view: gltf::buffer::View, offset: usize, count: usize, size: usize| {
            let stride = view.stride().unwrap_or(size);
            let length = self.view(&view).map_or(0, <[u8]>::len);
            (1..=MOST_ELEMENTS).contains(&count)
                && stride >= size
                && offset.saturating_add(stride * (count - 1) + size) <= length
        };
        if !shapes.contains(&accessor.dimensions()) || !types.contains(&accessor.data_type()) {
            return fault("are of a type that is not supported; export it without compression or quantisation");
        }
        if !(1..=MOST_ELEMENTS).contains(&accessor.count()) {
            return fault(&format!("number {}, outside the range from 1 to {MOST_ELEMENTS}", accessor.count()));
        }
        let dense = accessor.view().is_none_or(|view| fits(view, accessor.offset(), accessor.count(), accessor.size()));
        let sparse = accessor.sparse().is_none_or(|sparse| {
            let (indices, values) = (sparse.indices(), sparse.values());
            fits(indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
                && fits(values.view(), values.offset(), sparse.count(), accessor.size())
        });
        if dense && sparse { Ok(()) } else { fault("run past the end of their buffer") }
    }
}

pub(super) fn label(node: &Node) -> String {
    node.name().map_or_else(|| format!("node {}", node.index()), |name| format!("`{name}`"))
}

fn embedded(uri: &str) -> Result<Vec<u8>, String> {
    let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) else {
        let shown: String = uri.chars().take(80).collect();
        return Err(format!("refers to another file, `{shown}`, that has not been packed with it"));
    };
    base64::engine::general_purpose::STANDARD.decode(encoded).map_err(|error| format!("has a bad data URI: {error}"))
}
