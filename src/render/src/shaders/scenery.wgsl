// Models, plain solids and the ground.

// As `Corner` in scenery/store.rs and `Instance` in scenery/draw.rs.
struct Corner {
    @location(0) position: vec3f,
    // With its openness.
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    // Its level's nearest and furthest range, its sway, and the level's `Ending`.
    @location(4) level: vec4f,
    @location(5) row_x: vec4f,
    @location(6) row_y: vec4f,
    @location(7) row_z: vec4f,
    // The ball that holds it. The radius is negative if its level has been chosen already.
    @location(8) ball: vec4f,
    // With the highlight.
    @location(9) tint: vec4f,
    @location(10) taper_and_glow: vec2f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) place: vec3f,
    @location(1) to_eye: vec3f,
    @location(2) uv: vec2f,
    // With its openness.
    @location(3) @interpolate(perspective, centroid) normal: vec4f,
    @location(4) @interpolate(perspective, centroid) colour: vec4f,
    @location(5) @interpolate(flat) glow_and_highlight: vec2f,
}

// A cell of copies is drawn at each level that any of them needs, and those that need another shrink to nothing.
fn size_at_this_level(in: Corner) -> f32 {
    let range = max(distance(view.head, in.ball.xyz) - in.ball.w, 0.0);
    let furthest = in.level.y * select(view.reach, 1.0, in.level.w > 1.5);
    let dwindled = select(1.0, saturate(4.0 - 4.0 * range / furthest), in.level.w == 1.0);
    return select(select(0.0, dwindled, range >= in.level.x * view.reach && range < furthest), 1.0, in.ball.w < 0.0);
}

fn swaying(place: vec3f) -> vec3f {
    let phase = dot(place.xz, vec2f(0.31, 0.23)) - 1.3 * world.time;
    let flutter = sin(dot(place, vec3f(2.1, 1.3, 1.7)) + 3.7 * world.time);
    let breeze = world.wind / max(0.5 * length(world.wind), 1.5);
    let away = (place - world.downwash) * vec3f(1.0, 0.0, 1.0);
    let wash = world.downwash_strength * saturate(1.0 - length(away) / 24.0) / (length(away) + 2.0);
    return breeze * (0.3 + 0.55 * sin(phase) + 0.25 * flutter)
        + away * wash * (3.0 + 1.5 * sin(dot(place.xz, vec2f(3.1, 2.3)) + 17.0 * world.time));
}

fn place_of(in: Corner) -> vec3f {
    let girth = mix(1.0, in.taper_and_glow.x, in.position.y + 0.5);
    let own = vec4f(in.position * vec3f(girth, 1.0, girth) * size_at_this_level(in), 1.0);
    var place = vec3f(dot(in.row_x, own), dot(in.row_y, own), dot(in.row_z, own));
    if QUALITY > 0 && in.level.z != 0.0 {
        place += swaying(place) * view.sway * in.level.z * max(own.y * in.row_y.y, 0.0);
    }
    return place;
}

@vertex fn scenery_vertex(in: Corner, @builtin(view_index) eye: u32) -> Surface {
    let place = place_of(in);
    let n = in.normal.xyz + vec3f(0.0, 0.5 * (1.0 - in.taper_and_glow.x) * length(in.normal.xz), 0.0);
    // The cofactor matrix carries normals through an uneven scale.
    let normal = n * mat3x3f(cross(in.row_y.xyz, in.row_z.xyz), cross(in.row_z.xyz, in.row_x.xyz), cross(in.row_x.xyz, in.row_y.xyz));
    var clip = view.eyes[eye].clip_from_world * vec4f(place, 1.0);
    if COVER == DECAL {
        clip.z *= 1.001;
    }
    return Surface(
        clip,
        place,
        view.eyes[eye].position - place,
        in.uv,
        vec4f(normal * inverseSqrt(max(dot(normal, normal), 1e-36)), in.normal.w),
        vec4f(linear_from(in.colour.rgb) * linear_from(in.tint.rgb), in.colour.a),
        vec2f(in.taper_and_glow.y, in.tint.a),
    );
}

// Taps along the pixel's longer side, each as sharp as their spacing allows.
fn slant_sample(map: texture_2d<f32>, uv: vec2f, taps: i32) -> vec4f {
    let size = vec2f(textureDimensions(map));
    let sides = vec2f(length(dpdx(uv) * size), length(dpdy(uv) * size));
    let longer = select(dpdx(uv), dpdy(uv), sides.y > sides.x);
    let level = log2(max(max(sides.x, sides.y) / f32(2 * taps), min(sides.x, sides.y))) - 0.25;
    var sum = vec4f(0.0);
    for (var tap = 0; tap < taps; tap++) {
        sum += textureSampleLevel(map, finely, uv + longer * ((f32(tap) + 0.5) / f32(taps) - 0.5), level);
    }
    return sum / f32(taps);
}

fn sample_of(map: texture_2d<f32>, uv: vec2f, taps: i32) -> vec4f {
    if FILTERS_SLANT && COVER != CUTOUT {
        return slant_sample(map, uv, taps);
    }
    return textureSample(map, finely, uv);
}

fn mottled(colour: vec3f, place: vec3f) -> vec3f {
    let patches = textureSample(noise_map, tiled, (place.xz + place.y * vec2f(1.1, -0.9)) / 43.0).rg - 0.5;
    return colour * max(1.0 + material.mottle * (1.5 * patches.x + patches.y * vec3f(1.3, 0.8, 0.6)), vec3f(0.2));
}

@fragment fn scenery_fragment(in: Surface, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let uv = in.uv + fract(material.flow * world.time);
    var base = sample_of(colour_map, uv, 4) * material.colour * saturate(in.colour);
    // Leaves and grass have normals that are bent to the shape of the whole plant, and the same on both sides.
    let smooth_normal = normalize(in.normal.xyz + 1e-6) * select(-1.0, 1.0, is_front || COVER == CUTOUT);
    var n = smooth_normal;
    var roughness = material.roughness;
    var open = saturate(in.normal.w);
    var pores = 1.0;
    if HAS_RELIEF {
        let relief = sample_of(relief_map, uv, 2);
        n = with_relief(n, in.to_eye, in.uv, relief.xy);
        roughness *= relief.z;
        pores = relief.w;
    }
    roughness = max(roughness, 0.07);
    if QUALITY > 0 {
        roughness = steadied(roughness, n);
        base = vec4f(mottled(base.rgb, in.place), base.a);
    }
    var cover = 1.0;
    if COVER == CUTOUT {
        cover = saturate((base.a - 0.5) / clamp(fwidth(base.a), 0.01, 0.5) + 0.5);
        if cover < select(0.5, 0.1, IS_MULTISAMPLED) {
            discard;
        }
    } else if COVER != OPAQUE && base.a < 0.004 {
        discard;
    }

    let v = normalize(in.to_eye);
    let l = world.day.sun;
    let n_l = dot(n, l);
    let facing = dot(smooth_normal, l);
    var sun = 0.0;
    if facing > 0.0 || IS_TWO_SIDED {
        sun = sun_reaching(in.place, smooth_normal * sign(facing));
    }
    open = min(open, mix(1.0, open, 0.5) * open_sky(in.place, smooth_normal)) * pores;
    // Relief may turn towards a sun that the surface has turned from.
    var direct = vec3f(saturate(n_l) * saturate(6.0 * facing));
    var ambient = ambient_on(n);
    if IS_TWO_SIDED {
        // What comes through is coloured twice over, and is brightest against the sun.
        let through = 0.3 * saturate(0.3 - n_l) + 0.45 * pow(saturate(dot(-v, l)), 4.0);
        direct = saturate(0.78 * n_l + 0.08) + through * sqrt(base.rgb / max(max(base.r, base.g), max(base.b, 0.01)));
        ambient = 0.8 * ambient + 0.15 * ambient_on(-n);
    }
    let lamps = lamplight(in.place, n);
    ambient = mix(ambient, lamps.rgb, lamps.a);
    // Light that bounces about in a hollow takes on its colour (Jimenez and others, "Practical Realtime Strategies").
    let bounced = open / (1.0 - 0.8 * saturate(base.rgb) * (1.0 - open));
    let sunlight = world.day.sunlight * sun * mix(1.0, pores, 0.5);
    let diffuse = base.rgb * (1.0 - material.metalness) * (sunlight * direct + ambient * bounced + flash_on(in.place, n));

    let f0 = mix(vec3f(0.04), base.rgb, material.metalness);
    let mirror = mirrored(f0, roughness, abs(dot(n, v)));
    var shine = sunlight * gloss(n, l, v, roughness, f0) * saturate(6.0 * facing)
        + mix(surroundings(reflect(-v, n), roughness), 0.7 * lamps.rgb, lamps.a) * mirror * open;
    if COVER == CUTOUT && IS_TWO_SIDED {
        shine *= 0.35;
    }
    let light = diffuse + material.glow * in.glow_and_highlight.x * world.day.glow;
    if COVER == CLEAR {
        // Glass mirrors as much as ever, however clear it is. A blur, which is rough, does not.
        let glassy = mix(saturate(8.0 * base.a), base.a, smoothstep(0.2, 0.6, roughness));
        let opacity = saturate(base.a + (1.0 - base.a) * glassy * (mirror.g + 0.5 * saturate(luminance(shine) - 0.3)));
        return vec4f(displayed(through_air((light * base.a + shine * glassy) / opacity, in.to_eye)), 1.0) * opacity;
    }
    let colour = highlighted(displayed(through_air(light + shine, in.to_eye)), in.glow_and_highlight.y, dot(smooth_normal, v));
    if COVER == DECAL {
        return vec4f(colour, 1.0) * base.a;
    }
    return vec4f(colour, cover);
}

// Nearer than a decal, and not so near as a mark.
@vertex fn opening_vertex(in: Corner, @builtin(view_index) eye: u32) -> @builtin(position) vec4f {
    return view.eyes[eye].clip_from_world * vec4f(place_of(in), 1.0) * vec4f(1.0, 1.0, 1.0015, 1.0);
}

@fragment fn opening_fragment() -> @location(0) vec4f {
    return vec4f(0.0);
}

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) opacity: f32,
}

// What is nearer the sun than the map reaches is flattened onto its near side.
fn casting(place: vec3f, uv: vec2f, opacity: f32) -> Caster {
    let clip = view.eyes[0].clip_from_world * vec4f(place, 1.0);
    return Caster(vec4f(clip.xy, min(clip.z, 1.0), 1.0), uv, opacity);
}

@vertex fn scenery_caster_vertex(in: Corner) -> Caster {
    return casting(place_of(in), in.uv, in.colour.a);
}

@fragment fn caster_fragment(in: Caster) {
    if textureSample(colour_map, tiled, in.uv).a * material.colour.a * in.opacity < material.cutoff {
        discard;
    }
}
