// Test pictures. `angles` are azimuth and elevation, and `pixel_deg` is the angle that a pixel covers.

const OVERLAP = 3u;
const BAR = 10u;
const RING = 11u;
const FIGURE_HEIGHT = 1.8;
// Where figures stand if a calibration gives directions only.
const FIGURE_DISTANCE = 3.0;

// Three by five, from the top left. After the digits come a full block and a minus sign.
fn glyph(shape: u32, at: vec2f) -> f32 {
    var shapes = array(0x7b6fu, 0x2c97u, 0x73e7u, 0x73cfu, 0x5bc9u, 0x79cfu, 0x79efu, 0x7249u, 0x7befu, 0x7bcfu, 0x7fffu, 0x01c0u);
    if any(at < vec2f(0.0)) || any(at >= vec2f(1.0)) {
        return 0.0;
    }
    let cell = vec2u(at * vec2f(3.0, 5.0));
    return f32((shapes[shape] >> (14u - 3u * cell.y - cell.x)) & 1u);
}

// `at` is in heights of a digit, to the right and down.
fn label(value: f32, at: vec2f) -> f32 {
    let size = u32(abs(value));
    let signs = u32(value < 0.0);
    let count = signs + 1u + u32(size > 9u) + u32(size > 99u);
    let column = at.x / 0.8;
    if column < 0.0 || column >= f32(count) {
        return 0.0;
    }
    var tens = array(1u, 10u, 100u, 1000u);
    let shape = select(size / tens[count - 1u - u32(column)] % 10u, 11u, u32(column) < signs);
    return glyph(shape, vec2f(fract(column) / 0.75, at.y));
}

fn off_step(value: vec2f, spacing: f32) -> vec2f {
    return value - spacing * round(value / spacing);
}

fn stroke(off: f32, width: f32, pixel: f32) -> f32 {
    return saturate((max(width, pixel) / 2.0 - abs(off)) / pixel + 0.5);
}

fn grid(angles: vec2f, pixel_deg: f32) -> vec3f {
    let arc = vec2f(cos(radians(angles.y)), 1.0);
    let fine = abs(off_step(angles, 5.0)) * arc;
    let bold = off_step(angles, 15.0);
    let line = round((angles - bold) / 15.0) * 15.0;
    let at = (-bold - 0.5) / 1.5;
    var light = 0.3 * stroke(min(fine.x, fine.y), 0.06, pixel_deg);
    light = max(light, stroke(min(abs(bold.x) * arc.x, abs(bold.y)), 0.1, pixel_deg));
    if line.y == 0.0 {
        light = max(light, label(line.x, at));
    } else if line.x == 0.0 {
        light = max(light, label(line.y, at));
    }
    return mix(vec3f(light), vec3f(1.0, 0.75, 0.0), axes(angles, pixel_deg));
}

fn axes(angles: vec2f, pixel_deg: f32) -> f32 {
    return stroke(min(abs(angles.x) * cos(radians(angles.y)), abs(angles.y)), 0.15, pixel_deg);
}

fn ramp(elevation_deg: f32) -> vec3f {
    let level = fract(elevation_deg / 10.0);
    let is_stepped = fract(elevation_deg / 20.0) >= 0.5;
    return vec3f(pow(max(select(level, floor(level * 11.0) / 10.0, is_stepped), 1e-9), 2.2));
}

fn limb(at: vec2f, start: vec2f, end: vec2f, radius: f32) -> f32 {
    let along = end - start;
    return distance(at, start + along * saturate(dot(at - start, along) / dot(along, along))) - radius;
}

fn figure(shows: vec4f, angles: vec2f, pixel_deg: f32) -> vec3f {
    let sight = line_of_sight(shows);
    let away = select(FIGURE_DISTANCE, length(sight.xz), shows.w > 0.5);
    let at = vec2f(abs(radians(off_step(angles, 30.0).x)) * away, output.eye.y + sight.y * away / length(sight.xz));
    let pixel = radians(pixel_deg) * away;
    let head = limb(at, vec2f(0.0, FIGURE_HEIGHT - 0.085), vec2f(0.0, 1.65), 0.085);
    let trunk = min(limb(at, vec2f(0.06, 1.39), vec2f(0.05, 0.98), 0.115), limb(at, vec2f(0.0, 1.6), vec2f(0.0, 1.4), 0.05));
    let arm = limb(at, vec2f(0.19, 1.44), vec2f(0.28, 0.8), 0.045);
    let leg = min(limb(at, vec2f(0.09, 0.92), vec2f(0.11, 0.12), 0.07), limb(at, vec2f(0.1, 0.04), vec2f(0.17, 0.04), 0.04));
    let body = saturate(0.5 - min(min(head, trunk), min(arm, leg)) / pixel);
    let behind = mix(vec3f(0.0), vec3f(0.0, 0.25, 0.5), stroke(off_step(at, 0.5).y, 0.005, pixel));
    return mix(behind, vec3f(0.8), body);
}

@fragment
fn pattern_fragment(warped: Warped) -> @location(0) vec4f {
    let sight = normalize(warped.sight);
    let angles = degrees(vec2f(atan2(-sight.x, -sight.z), atan2(sight.y, length(sight.xz))));
    let pixel_deg = degrees(max(max(length(dpdx(sight)), length(dpdy(sight))), 1e-6));
    var wanted = vec3f(1.0);
    switch output.pattern {
        case 1u: {
            wanted = grid(angles, pixel_deg);
        }
        case 2u: {
            let field = select(vec3f(0.12, 0.07, 0.03), vec3f(0.1, 0.22, 0.5), angles.y > 0.0);
            wanted = mix(field, vec3f(1.0), axes(angles, pixel_deg));
        }
        case OVERLAP: {
            let tint = vec3f(vec3u(output.number % 3u) == vec3u(0u, 1u, 2u));
            return signal(unblended(tint * (0.1 + 0.9 * grid(angles, pixel_deg).r), warped.place), warped.pixel.xy);
        }
        case 4u: {
            wanted = ramp(angles.y);
        }
        case 5u: {
            wanted = figure(warped.shows, angles, pixel_deg);
        }
        case 6u: {
            wanted = vec3f(f32(length(angles) < 10.0));
        }
        default: {}
    }
    return signal(blended(wanted * output.level * warped.gain, warped.place, warped.shows, warped.shared_with), warped.pixel.xy);
}

struct Marked {
    @builtin(position) pixel: vec4f,
    @location(0) at: vec2f,
    @location(1) colour: vec3f,
    @location(2) @interpolate(flat) shape: u32,
}

@vertex
fn mark_vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) centre: vec2f,
    @location(1) size: vec2f,
    @location(2) colour: vec3f,
    @location(3) shape: u32,
) -> Marked {
    let at = vec2f(f32(corner & 1u), f32(corner >= 2u && corner <= 4u));
    return Marked(clip_from_place(centre + (at - 0.5) * size), at, colour, shape);
}

@fragment
fn mark_fragment(marked: Marked) -> @location(0) vec4f {
    let out = 2.0 * distance(marked.at, vec2f(0.5));
    let is_on_ring = out < 0.15 || (out > 0.8 && out < 1.0);
    if !select(glyph(min(marked.shape, BAR), marked.at) > 0.0, is_on_ring, marked.shape == RING) {
        discard;
    }
    return signal(marked.colour, marked.pixel.xy);
}
