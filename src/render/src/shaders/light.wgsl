// The light at a point. It depends on the world and the head, never on the picture, so views agree where they meet.

// As in light/cascades.rs.
const SHADOW_DEPTH = 1200.0;
const BLEND_FROM = 0.86;
// As in light/occlusion.rs.
const TALLEST = 64.0;

fn ambient_on(n: vec3f) -> vec3f {
    let share = n * n;
    return share.x * select(world.day.ambient[1].rgb, world.day.ambient[0].rgb, n.x > 0.0)
        + share.y * select(world.day.ambient[3].rgb, world.day.ambient[2].rgb, n.y > 0.0)
        + share.z * select(world.day.ambient[5].rgb, world.day.ambient[4].rgb, n.z > 0.0);
}

// The sine of half the angle round from the sun.
fn round_from_sun(ray: vec3f) -> f32 {
    return sqrt(saturate(0.5 - 0.5 * dot(ray.xz, world.day.bearing) * inverseSqrt(dot(ray.xz, ray.xz) + 1e-9)));
}

fn horizon(ray: vec3f) -> vec3f {
    let round = round_from_sun(ray);
    let near = mix(world.day.horizon[0].rgb, world.day.horizon[1].rgb, smoothstep(0.0, 0.55, round));
    return mix(near, world.day.horizon[2].rgb, smoothstep(0.4, 1.0, round));
}

fn clear_sky(ray: vec3f) -> vec3f {
    return textureSampleLevel(sky_map, clamped, vec2f(round_from_sun(ray), sqrt(saturate(ray.y))), 0.0).rgb;
}

fn clarity(range: f32) -> vec3f {
    return exp(-range * world.day.extinction);
}

fn through_air(light: vec3f, to_eye: vec3f) -> vec3f {
    return mix(horizon(-to_eye), light, clarity(length(to_eye)));
}

// What a surface mirrors: the sky and its clouds, the ground, and between them a dark band for trees and houses.
fn surroundings(ray: vec3f, roughness: f32) -> vec3f {
    let blurred = ambient_on(ray);
    if QUALITY == 0 || roughness > 0.55 {
        return blurred;
    }
    let shapes = textureSampleLevel(noise_map, tiled, ray.xz * 0.22 / (abs(ray.y) + 0.3), 1.0 + 8.0 * roughness).rg;
    let cloud = smoothstep(-0.12, 0.12, shapes.x - mix(0.75, 0.2, world.day.cloud_cover));
    let sky = mix(clear_sky(ray), world.day.cloud_shade.rgb + 0.5 * world.day.cloud_light.rgb, cloud);
    let blur = 0.015 + roughness * roughness;
    let low = world.day.ambient[3].rgb * mix(1.0, 0.25 + 0.6 * shapes.y, smoothstep(-0.1 - blur, blur, ray.y));
    return mix(mix(low, sky, smoothstep(-blur, blur, ray.y - 0.3 * shapes.y + 0.04)), blurred, smoothstep(0.25, 0.55, roughness));
}

fn shadow_tap(uv: vec2f, cascade: i32, depth: f32) -> f32 {
    return textureSampleCompareLevel(shadow_maps, nearer_sun, uv, cascade, depth);
}

// A tent filter of 5 or 3 texels a side, made from bilinear taps as in Castaño's "Shadow Mapping Summary".
fn lit_in(cascade: i32, place: vec3f, n: vec3f) -> f32 {
    let map = world.cascades.maps[cascade];
    let slant = length(n.xy);
    let at = place + n * map.w * (0.6 + select(1.0, 1.7, QUALITY == 3) * slant);
    let uv = (at.xy - map.xy) * map.z * vec2f(0.5, -0.5) + 0.5;
    let depth = 0.5 + (at.z + map.w + 0.002) / SHADOW_DEPTH;
    if QUALITY == 0 {
        return shadow_tap(uv, cascade, depth);
    }
    let texel = 0.5 * map.w * map.z;
    let corner = floor(uv / texel + 0.5);
    let s = uv / texel + 0.5 - corner;
    let base = (corner - 0.5) * texel;
    if QUALITY < 3 {
        let w0 = 3.0 - 2.0 * s;
        let w1 = 1.0 + 2.0 * s;
        let a = base + ((2.0 - s) / w0 - 1.0) * texel;
        let b = base + (s / w1 + 1.0) * texel;
        return (w0.y * (w0.x * shadow_tap(a, cascade, depth) + w1.x * shadow_tap(vec2f(b.x, a.y), cascade, depth))
            + w1.y * (w0.x * shadow_tap(vec2f(a.x, b.y), cascade, depth) + w1.x * shadow_tap(b, cascade, depth))) / 16.0;
    }
    let w0 = 4.0 - 3.0 * s;
    let w2 = 1.0 + 3.0 * s;
    let a = base + ((3.0 - 2.0 * s) / w0 - 2.0) * texel;
    let b = base + (3.0 + s) / 7.0 * texel;
    let c = base + (s / w2 + 2.0) * texel;
    let across = vec3f(a.x, b.x, c.x);
    let weights = vec3f(w0.x, 7.0, w2.x);
    return (w0.y * dot(weights, shadow_row(across, a.y, cascade, depth))
        + 7.0 * dot(weights, shadow_row(across, b.y, cascade, depth))
        + w2.y * dot(weights, shadow_row(across, c.y, cascade, depth))) / 144.0;
}

fn shadow_row(u: vec3f, v: f32, cascade: i32, depth: f32) -> vec3f {
    return vec3f(
        shadow_tap(vec2f(u.x, v), cascade, depth),
        shadow_tap(vec2f(u.y, v), cascade, depth),
        shadow_tap(vec2f(u.z, v), cascade, depth),
    );
}

// The share of the sun that reaches a surface. Each cascade fades into the next, and the last into daylight.
fn sun_reaching(place: vec3f, normal: vec3f) -> f32 {
    let at = (world.cascades.sun_from_world * vec4f(place, 1.0)).xyz;
    let n = (world.cascades.sun_from_world * vec4f(normal, 0.0)).xyz;
    let out = max(abs(at.x), abs(at.y));
    var cascade = i32(dot(step(world.cascades.reaches, vec4f(out)), vec4f(1.0)));
    var lit = 0.0;
    var rest = select(1.0, 0.0, abs(at.z) > 0.49 * SHADOW_DEPTH);
    lit += 1.0 - rest;
    while rest > 0.0 && cascade < 4 && out < world.cascades.reaches[min(cascade, 3)] {
        let onward = saturate((out / world.cascades.reaches[cascade] - BLEND_FROM) / (1.0 - BLEND_FROM));
        lit += rest * (1.0 - onward) * lit_in(cascade, at, n);
        rest *= onward;
        cascade++;
        // Cascades that are not in use repeat the last one's reach.
        if world.cascades.reaches[min(cascade, 3)] == world.cascades.reaches[cascade - 1] {
            break;
        }
    }
    return lit + rest;
}

// The share of the sky that the scenery round about leaves open. It grows with height, up to that scenery's own.
fn open_sky(place: vec3f, n: vec3f) -> f32 {
    if QUALITY == 0 {
        return 1.0;
    }
    let uv = (place.xz + 0.3 * n.xz - world.occlusion.xy) * world.occlusion.z + 0.5;
    let map = textureSampleLevel(occlusion_map, clamped, uv, 0.0).rg;
    // A wall hides half of its own sky, which its ambient light allows for already.
    let hidden = map.x * mix(0.75, 1.0, abs(n.y)) * (1.0 - smoothstep(0.0, 0.02 + 3.0 * map.y, place.y));
    let fade = 1.0 - smoothstep(0.34, 0.44, distance(place.xz, view.head.xz) * world.occlusion.z);
    return 1.0 - hidden * fade * world.occlusion.w;
}

// An explosion's light, which casts no shadow.
fn flash_on(place: vec3f, n: vec3f) -> vec3f {
    let to_flash = world.flash - place;
    let square = dot(to_flash, to_flash) + 9.0;
    return vec3f(1.0, 0.5, 0.18) * world.flash_strength * saturate(dot(n, to_flash) * inverseSqrt(square)) / square;
}

// The tangent frame comes from how place and uv change across the picture, so that models need no tangents.
fn with_relief(n: vec3f, to_eye: vec3f, uv: vec2f, relief: vec2f) -> vec3f {
    let slope = (relief * 2.0 - 256.0 / 255.0) * material.relief_scale;
    let a = cross(-dpdy(to_eye), n);
    let b = cross(n, -dpdx(to_eye));
    let along_u = a * dpdx(uv.x) + b * dpdy(uv.x);
    let along_v = a * dpdx(uv.y) + b * dpdy(uv.y);
    let scales = sign(dot(-dpdx(to_eye), a)) * inverseSqrt(max(vec2f(dot(along_u, along_u), dot(along_v, along_v)), vec2f(1e-36)));
    let upright = sqrt(max(1.0 - dot(slope, slope), 0.1));
    return normalize(upright * n + slope.x * scales.x * along_u - slope.y * scales.y * along_v);
}

// A highlight is widened by how far the normal turns within a pixel, or it would sparkle (Tokuyoshi and Kaplanyan).
fn steadied(roughness: f32, n: vec3f) -> f32 {
    let variance = 0.25 * (dot(dpdx(n), dpdx(n)) + dot(dpdy(n), dpdy(n)));
    let alpha = roughness * roughness;
    return sqrt(sqrt(saturate(alpha * alpha + min(2.0 * variance, 0.18))));
}

// GGX, with Hammon's fit to Smith's visibility and Schlick's Fresnel term, times n·l and π.
fn gloss(n: vec3f, l: vec3f, v: vec3f, roughness: f32, f0: vec3f) -> vec3f {
    let h = normalize(l + v);
    let alpha = roughness * roughness;
    let n_h = saturate(dot(n, h));
    let n_l = saturate(dot(n, l));
    let n_v = max(abs(dot(n, v)), 0.05);
    let d = n_h * n_h * (alpha * alpha - 1.0) + 1.0;
    let visibility = 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
    let off = 1.0 - saturate(dot(l, h));
    let fresnel = f0 + (1.0 - f0) * (1.0 - 0.8 * alpha) * off * off * off * off * off;
    return fresnel * min(alpha * alpha / (d * d) * visibility * n_l, 400.0);
}

// The share of its surroundings that a surface mirrors, by Karis's fit to the split sum.
fn mirrored(f0: vec3f, roughness: f32, n_v: f32) -> vec3f {
    let r = roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let ab = vec2f(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * n_v)) * r.x + r.y) + r.zw;
    return max(f0 * ab.x + ab.y, vec3f(0.0));
}
