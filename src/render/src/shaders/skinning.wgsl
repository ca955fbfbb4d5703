// Morphs and skins one person's vertices into the world, once a frame for every view and shadow.
struct Rest {
    position: vec3f,
    first_morph: u32,
    normal: vec3f,
    end_morph: u32,
    weights: vec2u,
    joints: u32,
}

struct Morph {
    position: vec3f,
    unit: u32,
    normal: vec3f,
}

struct Pose {
    // Each is transposed, so that it multiplies from the right.
    world_from_rest: array<mat3x4f, 55>,
    face: array<vec4f, 13>,
}

struct Posed {
    position: vec3f,
    normal: vec3f,
}

@group(0) @binding(0) var<uniform> pose: Pose;
@group(0) @binding(1) var<storage> rests: array<Rest>;
@group(0) @binding(2) var<storage> morphs: array<Morph>;
@group(0) @binding(3) var<storage, read_write> posed: array<Posed>;

@compute @workgroup_size(64) fn skin(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&rests) {
        return;
    }
    let rest = rests[id.x];
    var position = rest.position;
    var normal = rest.normal;
    for (var i = rest.first_morph; i < rest.end_morph; i++) {
        let unit = morphs[i].unit;
        let weight = pose.face[unit / 4u][unit % 4u];
        if weight != 0.0 {
            position += weight * morphs[i].position;
            normal += weight * morphs[i].normal;
        }
    }
    let rounded = vec4f(unpack2x16unorm(rest.weights.x), unpack2x16unorm(rest.weights.y));
    // Their error multiplies the distance from the origin, which would be millimetres in a far scene.
    let weights = rounded / dot(rounded, vec4f(1.0));
    let joints = (vec4u(rest.joints) >> vec4u(0, 8, 16, 24)) & vec4u(255);
    let blend = pose.world_from_rest[joints.x] * weights.x + pose.world_from_rest[joints.y] * weights.y
        + pose.world_from_rest[joints.z] * weights.z + pose.world_from_rest[joints.w] * weights.w;
    posed[id.x] = Posed(vec4f(position, 1.0) * blend, normalize(vec4f(normal, 0.0) * blend));
}
