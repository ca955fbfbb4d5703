// The sky, wherever nothing else has been drawn.

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex fn sky_vertex(@builtin(vertex_index) corner: u32, @builtin(view_index) eye: u32) -> Backdrop {
    let at = covering(corner);
    return Backdrop(vec4f(at, 0.0, 1.0), view.eyes[eye].ray_from_clip * vec3f(at, 1.0));
}

// How far a point of the cloud layer is inside a cloud. Its unit is about 9 km.
fn cloud_depth(at: vec2f, blur: f32) -> f32 {
    let broad = textureSampleLevel(noise_map, tiled, at, blur).rg;
    var depth = 0.72 * broad.x + 0.28 * broad.y - mix(0.7, 0.2, world.day.cloud_cover);
    if QUALITY > 0 {
        depth += 0.13 * (textureSampleLevel(noise_map, tiled, at * 4.3 + 0.37, blur + 1.0).g - 0.5);
    }
    return depth;
}

// Clouds are heaps on a flat base, which a ray meets slice by slice. The result is premultiplied.
fn clouds(ray: vec3f) -> vec4f {
    let slices = select(select(1, 4, QUALITY == 2), 8, QUALITY == 3);
    // The layer curves with the earth, so that it meets the horizon.
    let along = 0.2 * ray.xz / (ray.y + 0.11);
    let drift = vec2f(0.13, 0.41) - world.wind.xz * world.time * 3e-4;
    let blur = 2.0 * saturate(1.0 - 5.0 * ray.y);
    let sunward = 0.012 * world.day.sun.xz;
    let rim = pow(saturate(dot(ray, world.day.sun)), 8.0);
    var sum = vec4f(0.0);
    for (var slice = 0; slice < slices; slice++) {
        let height = select((f32(slice) + 0.5) / f32(slices), 0.3, slices == 1);
        let at = along * (1.0 + 0.2 * height) + drift;
        let depth = cloud_depth(at, blur) - 0.11 * height * height;
        if depth > 0.0 && sum.a < 0.98 {
            let above = max(cloud_depth(at + sunward, blur) - 0.13 * height + 0.02, 0.0);
            let lit = exp(-13.0 * above) * (0.55 + 0.45 * height) * (1.0 + 1.5 * rim);
            let colour = world.day.cloud_shade.rgb * (1.0 - 1.1 * min(above, 0.3)) + world.day.cloud_light.rgb * lit;
            sum += vec4f(colour, 1.0) * (1.0 - sum.a) * (1.0 - exp(-depth * 110.0 / f32(slices + 3)));
        }
    }
    return sum * smoothstep(0.0, 0.04, world.day.cloud_cover);
}

fn hash(at: vec3f) -> f32 {
    let bits = bitcast<vec3u>(vec3i(floor(at))) * vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    let mixed = bits.x ^ bits.y ^ bits.z;
    return f32(((mixed ^ (mixed >> 15u)) * 0x2c1b3c6du) >> 8u) / 16777216.0;
}

fn stars(ray: vec3f) -> f32 {
    let at = ray * 130.0;
    return smoothstep(0.975, 1.0, hash(at)) * (1.0 - smoothstep(0.0, 0.25, length(fract(at) - 0.5)));
}

@fragment fn sky_fragment(in: Backdrop) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let up = vec3f(ray.x, max(ray.y, 0.0), ray.z);
    let off_sun = distance(ray, world.day.sun);
    let disc = 60.0 * (1.0 - smoothstep(0.0046, 0.0062, off_sun)) + 0.0004 / (off_sun * off_sun + 0.0004);
    let clear = clear_sky(up) + world.day.sunlight * world.day.disc * disc + world.day.stars * stars(ray);
    let cloud = clouds(up);
    // Clouds sink into the haze with distance, as hills do.
    let hazy = mix(clear_sky(up) * cloud.a, cloud.rgb, clarity(330.0 / (up.y + 0.02)));
    // A layer of haze 120 m deep joins the sky to the far ground, and in a fog hides it.
    let sky = mix(horizon(ray), clear * (1.0 - cloud.a) + hazy, clarity(120.0 / (up.y + 1e-3)));
    let shown = displayed(mix(sky, world.day.plain_sky.rgb, world.day.plain_sky.a));
    // Half a level of noise hides the steps of an 8-bit gradient.
    let dither = (hash(vec3f(in.clip.xy, 0.0)) - 0.5) * (1.0 - world.day.plain_sky.a);
    return vec4f(shown + dither * 0.007 * sqrt(shown), 1.0);
}
