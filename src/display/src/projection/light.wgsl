// From the light that is wanted on the screen to one projector's signal.

struct Output {
    place_from_direction: mat4x4f,
    // Left, right, bottom and top.
    trim: vec4f,
    eye: vec3f,
    black_floor: f32,
    colour: vec3f,
    // Zero for the sRGB curve.
    gamma: f32,
    beam: u32,
    number: u32,
    pattern: u32,
    level: f32,
    // How far from its middle the painting is used.
    reach: f32,
    steps: f32,
    // Whether the target applies the sRGB curve itself.
    is_decoded: u32,
    is_unwarped: u32,
}

struct Beam {
    picture_from_room: mat4x4f,
    trim: vec4f,
    blend_curve: f32,
    black_level: f32,
    first_correction: i32,
    // How far past the frame its table of corrections goes.
    reach: f32,
}

const TABLE_SIDE = 97;

// Not uniforms: Mesa 22's software driver would compile their values in at every draw, and keep each result for ever.
@group(0) @binding(0) var<storage> output: Output;
@group(0) @binding(1) var<storage> beams: array<Beam, 16>;
@group(0) @binding(2) var<storage> corrections: array<vec2f>;
@group(0) @binding(3) var smoothly: sampler;
@group(0) @binding(4) var painting: texture_2d<f32>;
@group(0) @binding(5) var alpha_map: texture_2d<f32>;
@group(0) @binding(6) var beta_map: texture_2d<f32>;

// Where in another projector's output a point of the room is.
fn place_in(beam: Beam, point: vec4f) -> vec2f {
    let projected = beam.picture_from_room * point;
    let place = projected.xy / projected.w;
    if beam.first_correction < 0 {
        return place;
    }
    let along = saturate((place + beam.reach) / (1.0 + 2.0 * beam.reach)) * f32(TABLE_SIDE - 1);
    let cell = min(vec2i(along), vec2i(TABLE_SIDE - 2));
    let first = beam.first_correction + cell.y * TABLE_SIDE + cell.x;
    let within = along - vec2f(cell);
    let upper = mix(corrections[first], corrections[first + 1], within.x);
    let lower = mix(corrections[first + TABLE_SIDE], corrections[first + TABLE_SIDE + 1], within.x);
    return place + mix(upper, lower, within.y);
}

// Zero at and past every edge. Being a product, it has no crease on the diagonals, as a distance to the nearest would.
fn inwardness(place: vec2f, trim: vec4f) -> f32 {
    let apart = max(vec4f(place.x, 1.0 - place.x, 1.0 - place.y, place.y) - trim, vec4f(0.0));
    return apart.x * apart.y * apart.z * apart.w;
}

struct Share {
    // Of the light at this point. Those of all projectors add up to one.
    own: f32,
    // The light that projectors give here even for black.
    blacks: f32,
}

fn share_of(place: vec2f, point: vec4f, shared_with: u32) -> Share {
    var own = 0.0;
    var total = 0.0;
    var blacks = 0.0;
    for (var left = shared_with; left != 0u; left &= left - 1u) {
        let index = firstTrailingBit(left);
        let beam = beams[index];
        let there = select(place_in(beam, point), place, index == output.beam);
        let inwards = inwardness(there, beam.trim);
        let weight = select(0.0, pow(16.0 * inwards, beam.blend_curve), inwards > 0.0);
        own += select(0.0, weight, index == output.beam);
        total += weight;
        blacks += select(0.0, beam.black_level, inwardness(there, vec4f(0.0)) > 0.0);
    }
    return Share(own / max(total, 1e-30), blacks);
}

// The part of the wanted light that this projector is to give.
fn blended(wanted: vec3f, place: vec2f, point: vec4f, shared_with: u32) -> vec3f {
    var light = unblended(wanted, place);
    if shared_with != 0u {
        let share = share_of(place, point, shared_with);
        let lift = max(output.black_floor - share.blacks, 0.0);
        light = share.own * (lift + (1.0 - output.black_floor) * light) / (1.0 - beams[output.beam].black_level);
    }
    let alpha = textureSampleLevel(alpha_map, smoothly, place, 0.0).rgb;
    let beta = textureSampleLevel(beta_map, smoothly, place, 0.0).rgb;
    return light * alpha * (1.0 - beta) + beta;
}

fn unblended(wanted: vec3f, place: vec2f) -> vec3f {
    return select(vec3f(0.0), saturate(wanted) * output.colour, inwardness(place, output.trim) > 0.0);
}

fn signal(light: vec3f, pixel: vec2f) -> vec4f {
    let linear = clamp(light, vec3f(1e-12), vec3f(1.0));
    var code = select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, 12.92 * linear, linear < vec3f(0.0031308));
    if output.gamma > 0.0 {
        code = select(vec3f(0.0), pow(linear, vec3f(1.0 / output.gamma)), light > vec3f(1e-12));
    }
    // Dithered, or a blend across a clear sky would show bands. The R2 sequence spreads the error evenly.
    let noise = 0.01 + 0.98 * fract(dot(floor(pixel), vec2f(0.7548777, 0.5698403)));
    code = floor(code * output.steps + noise) / output.steps;
    if output.is_decoded != 0u {
        code = select(pow((code + 0.055) / 1.055, vec3f(2.4)), code / 12.92, code < vec3f(0.04045));
    }
    return vec4f(code, 1.0);
}
