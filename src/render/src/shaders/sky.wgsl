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
fn cloud_depth(at: vec2f) -> f32 {
    let broad = textureSampleLevel(noise_map, tiled, at, 1.5).rg;
    return 0.8 * broad.x + 0.2 * broad.y - mix(0.71, 0.17, world.day.cloud_cover);
}

// Clouds are heaps on a flat base. A ray is tried against a few slices of them, and the billows of their outline are
// laid on the dome of the sky, where they are not foreshortened. The result is premultiplied.
fn clouds(ray: vec3f) -> vec4f {
    let slices = select(2, 6, QUALITY >= 2);
    // The layer curves with the earth, so that it meets the horizon.
    let along = 0.2 * ray.xz / (ray.y + 0.13);
    let drift = vec2f(0.13, 0.41) - world.wind.xz * world.time * 2e-4;
    let base = cloud_depth(along + drift);
    var depth = base;
    var top = along + drift;
    for (var slice = 1; slice < slices; slice++) {
        let height = f32(slice) / f32(slices - 1);
        let at = along * (1.0 + 0.014 * f32(slices) * height) + drift;
        let here = cloud_depth(at) - 0.075 * height * height;
        let gain = smoothstep(-0.035, 0.035, here - depth);
        depth = mix(depth, here, gain);
        top = mix(top, at, gain);
    }
    let dome = ray.xz / (ray.y + 0.55) * 0.9 + drift;
    var billows = textureSampleLevel(noise_map, tiled, dome, 0.0) - 0.5;
    if QUALITY > 0 {
        billows += 0.4 * (textureSampleLevel(noise_map, tiled, dome * 3.3, 0.0) - 0.5);
    }
    depth += 0.1 * billows.g + 0.09 * billows.r;
    let ripples = textureSampleLevel(noise_map, tiled, (along + drift) * 3.1, 0.5).g - 0.5;
    let underside = smoothstep(-0.06, 0.2, base + 0.12 * billows.g + 0.13 * ripples);
    let screened = smoothstep(-0.04, 0.16, cloud_depth(top + 0.02 * world.day.sun.xz));
    let bumps = 0.5 * billows.g - 0.45 * dot(billows.ba, world.day.sun.xz - 0.7 * ray.xz);
    let rim = 1.0 + 1.6 * pow(saturate(dot(ray, world.day.sun)), 8.0);
    let lit = saturate(1.0 - 0.55 * underside - 0.38 * screened + 0.55 * bumps * (1.0 - 0.7 * underside));
    let colour = world.day.cloud_shade.rgb * (1.0 - 0.25 * underside + 0.25 * ripples * underside) + world.day.cloud_light.rgb * lit * lit * rim;
    // Some edges are crisp, where a heap is growing, and others are frayed.
    let fringe = mix(0.06, 0.17, saturate(0.5 + 2.5 * ripples + 1.5 * billows.r));
    let cover = 1.0 - pow(1.0 - smoothstep(-0.02, fringe, depth), 1.5);
    return vec4f(colour, 1.0) * cover * smoothstep(0.0, 0.04, world.day.cloud_cover);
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
    let hazy = mix(clear_sky(up) * cloud.a, cloud.rgb, clarity(230.0 / (up.y + 0.02)));
    // A layer of haze 80 m deep joins the sky to the far ground, and in a fog hides it.
    let sky = mix(horizon(ray), clear * (1.0 - cloud.a) + hazy, clarity(80.0 / (up.y + 1e-3)));
    let shown = displayed(mix(sky, world.day.plain_sky.rgb, world.day.plain_sky.a));
    // Half a level of noise hides the steps of an 8-bit gradient.
    let dither = (hash(vec3f(in.clip.xy, 0.0)) - 0.5) * (1.0 - world.day.plain_sky.a);
    return vec4f(shown + dither * 0.007 * sqrt(shown), 1.0);
}
