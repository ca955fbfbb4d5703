// Flat things: puffs of smoke, marks and panels. All but a screen are premultiplied.

// As `Sprite` in sprite.rs. What the last of each vector means depends on the kind.
struct Sprite {
    @location(0) centre: vec4f,
    @location(1) right: vec4f,
    @location(2) up: vec4f,
    @location(3) colour: vec4f,
}

fn corner_of(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}

fn place_on(in: Sprite, at: vec2f) -> vec3f {
    return in.centre.xyz + at.x * in.right.xyz + at.y * in.up.xyz;
}

// `Depths` is declared by pipelines.rs, since it depends on whether there is multisampling.
@group(3) @binding(0) var first_depths: Depths;
@group(3) @binding(1) var second_depths: Depths;

fn depth_behind(pixel: vec2f, layer: u32) -> f32 {
    if layer == 0u {
        return textureLoad(first_depths, vec2u(pixel), 0);
    }
    return textureLoad(second_depths, vec2u(pixel), 0);
}

struct Puff {
    @builtin(position) clip: vec4f,
    // On the sprite, and in the noise.
    @location(0) at: vec4f,
    // The sun's light, with the height over the ground in radii.
    @location(1) lit: vec4f,
    // The sky's light and the haze, with the distance from the eye in radii.
    @location(2) @interpolate(flat) shaded: vec4f,
    // Towards the sun and upwards, in the sprite's frame.
    @location(3) @interpolate(flat) sun: vec3f,
    @location(4) @interpolate(flat) up: vec3f,
    // Opacity, heat and hardness.
    @location(5) @interpolate(flat) traits: vec3f,
    @location(6) @interpolate(flat) layer: u32,
}

// The last of the centre is its heat, of `right` its place in the noise, and of `up` its hardness.
@vertex fn puff_vertex(in: Sprite, @builtin(vertex_index) index: u32, @builtin(view_index) eye: u32) -> Puff {
    let at = corner_of(index);
    let place = place_on(in, at);
    let radius = length(in.right.xyz);
    let axes = mat3x3f(in.right.xyz / radius, in.up.xyz / radius, cross(in.right.xyz, in.up.xyz) / (radius * radius));
    let to_head = view.head - in.centre.xyz;
    let inner = place_on(in, 0.6 * at);
    let sun = sun_reaching(vec3f(inner.x, max(inner.y, 0.3), inner.z), world.day.sun);
    let forward = 1.0 + 0.9 * pow(saturate(dot(-axes[2], world.day.sun)), 3.0);
    let albedo = in.colour.rgb * clarity(length(to_head));
    let ambient = 0.5 * (world.day.ambient[2].rgb + ambient_on(axes[2]));
    return Puff(
        view.eyes[eye].clip_from_world * vec4f(place, 1.0),
        vec4f(at, at * 0.16 + in.right.w * vec2f(1.0, 0.618)),
        vec4f(albedo * world.day.sunlight * sun * forward * 0.62, place.y / radius),
        vec4f(through_air(in.colour.rgb * ambient, to_head), length(to_head) / radius),
        world.day.sun * axes,
        vec3f(0.0, 1.0, 0.0) * axes,
        vec3f(in.colour.a, in.centre.w, in.up.w),
        eye,
    );
}

@fragment fn puff_fragment(in: Puff) -> @location(0) vec4f {
    let noise = textureSample(noise_map, tiled, in.at.zw);
    let square = dot(in.at.xy, in.at.xy);
    let body = (1.0 - square) * (0.55 + 2.3 * (noise.g - 0.5)) - 0.18 * square;
    let density = smoothstep(0.0, mix(0.6, 0.12, in.traits.z), body);
    if density < 0.01 {
        discard;
    }
    // It thins out before whatever is behind it, by distance along the ray, which is the same in every view.
    let gap = (in.clip.z / max(depth_behind(in.clip.xy, in.layer), 1e-9) - 1.0) * in.shaded.w;
    let opacity = in.traits.x * density * smoothstep(0.0, 0.8, gap) * smoothstep(0.0, 0.35, in.lit.w);

    let n = normalize(vec3f(in.at.xy - 2.2 * (noise.ba - 0.5), 0.75));
    let sunny = saturate(0.5 + 0.55 * dot(n, in.sun) + 0.35 * (1.0 - density));
    let smoke = in.lit.rgb * sunny + in.shaded.rgb * (0.9 + 0.25 * dot(n, in.up));
    // From dull red through orange to yellow, as a flame is.
    let heat = in.traits.y * saturate(0.15 + 1.2 * body);
    let fire = world.day.glow * vec3f(7.0 * heat * heat, 2.6 * pow(heat, 3.0), 0.6 * pow(heat, 5.0));
    return vec4f(displayed(smoke + fire), 1.0) * opacity;
}

struct Flat {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
    @location(2) @interpolate(flat) shape: vec3f,
}

// The last of the centre, of `right` and of `up` are those of `Outline` in sprite.rs.
@vertex fn mark_vertex(in: Sprite, @builtin(vertex_index) index: u32, @builtin(view_index) eye: u32) -> Flat {
    let at = corner_of(index);
    var clip = view.eyes[eye].clip_from_world * vec4f(place_on(in, at), 1.0);
    clip.z *= 1.002;
    return Flat(clip, at, in.colour, vec3f(in.centre.w, in.right.w, in.up.w));
}

@fragment fn mark_fragment(in: Flat) -> @location(0) vec4f {
    let out = select(mix(length(in.at), sqrt(length(in.at * in.at)), in.shape.z), abs(in.at.x), in.shape.z > 1.5);
    let pixel = min(fwidth(out), 0.5);
    let outer = 1.0 - smoothstep(min(in.shape.x, 1.0 - pixel - 1e-3), 1.0, out);
    let inner = smoothstep(in.shape.y - pixel - 1e-3, in.shape.y, out);
    return vec4f(in.colour.rgb, 1.0) * in.colour.a * outer * inner;
}

// The last of the centre is 1 if it is given in the picture's own coordinates.
@vertex fn panel_vertex(in: Sprite, @builtin(vertex_index) index: u32, @builtin(view_index) eye: u32) -> Flat {
    let at = corner_of(index);
    let place = vec4f(place_on(in, at), 1.0);
    return Flat(select(view.eyes[eye].clip_from_world * place, place, in.centre.w > 0.5), at, in.colour, vec3f(0.0));
}

@fragment fn panel_fragment(in: Flat) -> @location(0) vec4f {
    let colour = textureSampleBias(colour_map, clamped, in.at * vec2f(0.5, -0.5) + 0.5, -0.5);
    return vec4f(colour.rgb * in.colour.rgb, 1.0) * colour.a * in.colour.a;
}
