// What every shader is given. The files of this folder are joined into one module, all but skinning.wgsl.
// Light is linear and already exposed: a matt surface shows its colour times the light that reaches it.
//
// Nothing branches on a uniform alone, since older versions of Mesa's software driver would then compile the shader
// anew for each of its values.

// As `Daylight` in light/daylight.rs.
struct Daylight {
    // Towards the sun, or at night the moon.
    sun: vec3f,
    // What a glow of 1 is worth.
    glow: f32,
    sunlight: vec3f,
    cloud_cover: f32,
    // On surfaces that face +X, -X, +Y, -Y, +Z and -Z.
    ambient: array<vec4f, 6>,
    // The horizon towards the sun, 60 degrees round, and opposite.
    horizon: array<vec4f, 3>,
    // For each metre.
    extinction: vec3f,
    stars: f32,
    // The last is 1 if it is used.
    plain_sky: vec4f,
    cloud_light: vec4f,
    cloud_shade: vec4f,
    // The level direction from which the sky's map counts, and how bright the disc is.
    bearing: vec2f,
    disc: f32,
}

// As `Cascades` in light/cascades.rs.
struct Cascades {
    // The head is at the origin, and the sun along +Z.
    sun_from_world: mat4x4f,
    reaches: vec4f,
    // The middle of each, one over its half side, and the side of a texel.
    maps: array<vec4f, 4>,
}

// As `Indoors` in light/indoors.rs. The room's frame is about the middle of its air.
struct Indoors {
    room_from_world: mat4x4f,
    half: vec3f,
    // One of four.
    lamp: vec3f,
    light: vec3f,
}

// As `World` in uniforms.rs.
struct World {
    day: Daylight,
    cascades: Cascades,
    wind: vec3f,
    time: f32,
    downwash: vec3f,
    downwash_strength: f32,
    flash: vec3f,
    flash_strength: f32,
    // The middle of the map on the ground, one over its side, and its strength.
    occlusion: vec4f,
    indoors: Indoors,
}

// As `Eye` in uniforms.rs.
struct Eye {
    clip_from_world: mat4x4f,
    // From a pixel's x and y, between -1 and 1, and a 1.
    ray_from_clip: mat3x3f,
    position: vec3f,
}

// As `View` in uniforms.rs.
struct View {
    eyes: array<Eye, 2>,
    head: vec3f,
    // Multiplies the ranges of levels of detail.
    reach: f32,
    sway: f32,
}

// As `Factors` in material.rs.
struct Material {
    colour: vec4f,
    glow: vec3f,
    mottle: f32,
    roughness: f32,
    metalness: f32,
    cutoff: f32,
    relief_scale: f32,
    flow: vec2f,
}

@group(0) @binding(0) var<uniform> world: World;
@group(0) @binding(1) var<uniform> view: View;
@group(0) @binding(2) var finely: sampler;
@group(0) @binding(3) var tiled: sampler;
@group(0) @binding(4) var clamped: sampler;

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var colour_map: texture_2d<f32>;
@group(1) @binding(2) var relief_map: texture_2d<f32>;

@group(2) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(1) var nearer_sun: sampler_comparison;
@group(2) @binding(2) var sky_map: texture_2d<f32>;
@group(2) @binding(3) var noise_map: texture_2d<f32>;
@group(2) @binding(4) var occlusion_map: texture_2d<f32>;

const PI = 3.14159265;

const OPAQUE = 0;
const CUTOUT = 1;
const DECAL = 2;
const CLEAR = 3;
override COVER: i32 = 0;
override IS_TWO_SIDED: bool = false;
override HAS_RELIEF: bool = false;
override IS_MULTISAMPLED: bool = false;
// From 0 for the lowest to 3.
override QUALITY: i32 = 3;
// Whether the shader filters a slanting texture itself, for want of a sampler that does so quickly.
override FILTERS_SLANT: bool = false;

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}

fn linear_from(srgb: vec3f) -> vec3f {
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

// The filmic curve, which light/daylight.rs inverts. Each channel has its own toe and shoulder, so that bright
// colours pale as they do on film. It is applied to each sample, so that a bright edge is smoothed like any other.
fn displayed(light: vec3f) -> vec3f {
    let x = clamp(light, vec3f(0.0), vec3f(1000.0));
    let steeper = x * sqrt(sqrt(x));
    return min(1.06 * steeper / (steeper + 0.56), vec3f(1.0));
}

const HIGHLIGHT = vec3f(1.0, 0.66, 0.14);

// Gold, most of all at the outline. It is laid on the finished colour, so that it is as plain by day as by night.
fn highlighted(colour: vec3f, amount: f32, n_v: f32) -> vec3f {
    let rim = smoothstep(0.6, 0.1, abs(n_v));
    return mix(min(colour * (1.0 + 0.5 * amount), vec3f(1.0)), HIGHLIGHT, amount * amount * (0.07 + 0.75 * rim * rim));
}

// One triangle that covers the picture.
fn covering(corner: u32) -> vec2f {
    return vec2f(f32(corner & 1u), f32(corner >> 1u)) * 4.0 - 1.0;
}
