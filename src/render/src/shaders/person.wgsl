// People, whose vertices skinning.wgsl has put in the world.

const SKIN = 0;
const EYE = 1;
const HAIR = 2;
const CLOTH = 3;
override CLASS: i32 = 3;

// As `Posed` in skinning.wgsl, `Paint` in character/level.rs and `Person` in people/skin.rs.
struct Flesh {
    @location(0) place: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) colour: vec4f,
    // How open it is to the sky, and how readily it blushes.
    @location(4) traits: vec2f,
    // The middle of each eyeball, and how far its lid is shut.
    @location(5) left_eye: vec4f,
    @location(6) right_eye: vec4f,
    // With the blush.
    @location(7) head_right: vec4f,
    // With the highlight.
    @location(8) head_up: vec4f,
}

struct Point {
    @builtin(position) clip: vec4f,
    // Not from the origin, since some drivers interpolate at a centroid with an error that grows with the value.
    @location(0) @interpolate(perspective, centroid) from_head: vec3f,
    @location(1) to_eye: vec3f,
    @location(2) @interpolate(perspective, centroid) normal: vec3f,
    @location(3) uv: vec2f,
    @location(4) @interpolate(perspective, centroid) colour: vec4f,
    // How open it is to the sky, and its blush.
    @location(5) @interpolate(perspective, centroid) traits: vec2f,
    @location(6) @interpolate(flat) nearer_eye: vec4f,
    @location(7) @interpolate(flat) head_right: vec3f,
    @location(8) @interpolate(flat) head_up: vec3f,
    @location(9) @interpolate(flat) highlight: f32,
}

@vertex fn person_vertex(in: Flesh, @builtin(view_index) eye: u32) -> Point {
    let is_right = distance(in.place, in.right_eye.xyz) < distance(in.place, in.left_eye.xyz);
    return Point(
        view.eyes[eye].clip_from_world * vec4f(in.place, 1.0),
        in.place - view.head,
        view.eyes[eye].position - in.place,
        in.normal,
        in.uv,
        in.colour,
        in.traits * vec2f(1.0, in.head_right.w),
        select(in.left_eye, in.right_eye, is_right),
        in.head_right.xyz,
        in.head_up.xyz,
        in.head_up.w,
    );
}

@vertex fn person_caster_vertex(@location(0) place: vec3f, @location(2) uv: vec2f, @location(3) colour: vec4f) -> Caster {
    return casting(place, uv, colour.a);
}

fn wrapped(n_l: f32, wrap: vec3f) -> vec3f {
    return saturate((n_l + wrap) / (1.0 + wrap));
}

// The normal of the wet film over an eyeball, whose iris may be modelled flat.
fn eyeball(in: Point, n: vec3f) -> vec3f {
    let out = normalize(in.from_head + (view.head - in.nearer_eye.xyz));
    // A model without bones for its eyes may have them elsewhere.
    return select(n, out, dot(out, n) > 0.6);
}

// The upper lid and its lashes shade the top of the eyeball, and its corners lie deep.
fn lid_shadow(in: Point, out: vec3f) -> f32 {
    let above = smoothstep(-0.1, 0.4, dot(out, in.head_up) + 0.6 * in.nearer_eye.w);
    return (1.0 - 0.55 * above) * (1.0 - 0.4 * smoothstep(0.4, 0.9, abs(dot(out, in.head_right))));
}

@fragment fn person_fragment(in: Point, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let base = textureSample(colour_map, finely, in.uv) * material.colour * in.colour;
    let smooth_normal = normalize(in.normal) * select(-1.0, 1.0, is_front || CLASS == HAIR);
    var n = smooth_normal;
    if HAS_RELIEF {
        n = with_relief(n, in.to_eye, in.uv, textureSample(relief_map, finely, in.uv).xy);
    }
    let roughness = steadied(select(clamp(material.roughness, 0.2, 1.0), 0.5, CLASS == SKIN), n);
    var cover = 1.0;
    if COVER == CUTOUT {
        // Strands thinner than a pixel cover a part of it, where a plain cutoff would lose a brow at two metres.
        cover = saturate((base.a - 0.25 * material.cutoff) / max(0.9 * material.cutoff, 0.01));
        if cover < select(0.4, 0.1, IS_MULTISAMPLED) {
            discard;
        }
    }
    let place = view.head + in.from_head;
    let v = normalize(in.to_eye);
    let l = world.day.sun;
    let open = in.traits.x;
    let lit = sun_reaching(place, smooth_normal);
    let sunlight = world.day.sunlight;
    let n_l = dot(n, l);
    let n_v = saturate(dot(n, v));
    let grazing = pow(1.0 - n_v, 3.0);
    let lamps = lamplight(place, n);
    let sky = mix(ambient_on(n), lamps.rgb, lamps.a) * mix(1.0, open_sky(place, smooth_normal), 0.6);
    // A soft light from above the watcher, on the sun's side, models a face in shade or under a brim. It is as strong
    // as the sky's, as a reflector's would be, so it fades with the day.
    let key = normalize(v + vec3f(0.0, 0.35, 0.0) + 0.45 * (l - v * dot(l, v)));
    let reflector = mix(luminance(world.day.ambient[2].rgb) * vec3f(1.04, 1.0, 0.95), 0.42 * world.indoors.light, lamps.a);
    let fill = reflector * (0.7 - 0.65 * lit * saturate(2.0 * n_l)) * smoothstep(-0.12, 0.55, open);

    var albedo = base.rgb;
    var ambient = sky * mix(0.15, 1.0, open) + 0.3 * fill * saturate(dot(n, key));
    // Folds too fine for a shadow map keep out some of the sun as well.
    var direct = vec3f(lit * saturate(n_l) * mix(0.55, 0.95, open));
    var shine = vec3f(0.0);
    if CLASS == SKIN {
        // Its map has the colours of a photograph, which the filmic curve would deepen a second time.
        albedo = mix(albedo, vec3f(luminance(albedo)), 0.2) * mix(vec3f(1.0), vec3f(1.0, 0.66, 0.76), in.traits.y);
        // Red light travels furthest under the skin: across pores, round the terminator, into shadows and creases.
        let softened = mix(vec3f(n_l), vec3f(dot(smooth_normal, l)), vec3f(0.6, 0.3, 0.2));
        let wrap = vec3f(0.25, 0.12, 0.09);
        direct = saturate((softened + wrap) / (1.0 + wrap)) * pow(vec3f(lit + 1e-5), vec3f(0.75, 1.0, 1.1));
        ambient = sky * mix(vec3f(0.3, 0.16, 0.13), vec3f(1.0), open) + fill * wrapped(dot(n, key), vec3f(0.2, 0.06, 0.03));
        // As an eye would, this adapts a little, so that pale faces keep their shape and dark ones can be read.
        let exposure = mix(1.15, 0.7, saturate(albedo.g / 0.5));
        ambient *= exposure;
        direct *= 0.8 * min(exposure, 1.0);
        let f0 = vec3f(0.028);
        shine = sunlight * lit * gloss(n, l, v, roughness, f0) + open * fill * gloss(n, key, v, roughness, f0)
            + open * open * mix(ambient_on(reflect(-v, n)), 0.7 * lamps.rgb, lamps.a) * mirrored(f0, roughness, n_v);
    } else if CLASS == EYE {
        let film = eyeball(in, n);
        let lid = lid_shadow(in, film);
        // The white of an eye is never paper white, and takes colour from the flesh round it.
        albedo = min(albedo, vec3f(0.72, 0.64, 0.58));
        ambient = (0.7 * sky + 0.75 * reflector * saturate(dot(n, key))) * lid;
        direct *= 0.5 * lid;
        // The cornea bulges, which draws highlights in towards the pupil.
        let glint = smoothstep(0.994, 0.9985, dot(film, normalize(key + 2.0 * v)));
        let sun_glint = smoothstep(0.996, 0.999, dot(film, normalize(l + 2.0 * v)));
        shine = lid * (4.0 * reflector * glint + 2.0 * sunlight * lit * sun_glint + (0.015 + 0.2 * grazing) * sky);
    } else if CLASS == HAIR {
        // Kajiya and Kay's highlight, for strands that are taken to run down the head.
        let strand = normalize(in.head_up - n * dot(n, in.head_up) + 1e-4);
        let t_h = vec2f(dot(strand, normalize(l + v)), dot(strand, normalize(key + v)));
        let band = pow(saturate(1.0 - t_h * t_h), vec2f(30.0));
        direct = 0.8 * lit * wrapped(n_l, vec3f(0.4));
        ambient = sky * mix(0.5, 1.0, open) + 0.6 * reflector * wrapped(dot(n, key), vec3f(0.4));
        shine = (sunlight * direct * band.x + 0.5 * fill * band.y) * 0.1 * sqrt(albedo) * open;
    } else if CLASS == CLOTH {
        // Fibres catch light at the outline.
        shine = 0.12 * grazing * mix(albedo, sqrt(albedo), 0.6) * (sky * open + 0.3 * sunlight * direct);
    } else {
        let f0 = vec3f(0.04);
        shine = sunlight * lit * gloss(n, l, v, roughness, f0) + 0.5 * fill * gloss(n, key, v, max(roughness, 0.4), f0)
            + open * mix(surroundings(reflect(-v, n), roughness), 0.7 * lamps.rgb, lamps.a) * mirrored(f0, roughness, n_v);
    }
    let light = albedo * (ambient + sunlight * direct + flash_on(place, n)) + shine;
    return vec4f(highlighted(displayed(through_air(light, in.to_eye)), in.highlight, dot(smooth_normal, v)), cover);
}
