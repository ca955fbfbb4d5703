// The light in a room: from its four lamps, which cast no shadows, and from its walls.

// With how far the place is indoors, from 0 to 1.
fn lamplight(place: vec3f, normal: vec3f) -> vec4f {
    let at = (world.indoors.room_from_world * vec4f(place, 1.0)).xyz;
    let gaps = world.indoors.half - abs(at);
    let indoors = smoothstep(-0.28, -0.1, min(gaps.x, min(gaps.y, gaps.z)));
    if indoors == 0.0 {
        return vec4f(0.0);
    }
    let n = (world.indoors.room_from_world * vec4f(normal, 0.0)).xyz;
    // Its square. It grows with the room, so that any room is about as bright.
    let reach = 1.3 * dot(world.indoors.lamp.xz, world.indoors.lamp.xz) + 2.0;
    var direct = 0.0;
    for (var lamp = 0u; lamp < 4u; lamp++) {
        let quarter = corner_of(lamp);
        let to_lamp = world.indoors.lamp * vec3f(quarter.x, 1.0, quarter.y) - vec3f(0.0, 0.3, 0.0) - at;
        let square = dot(to_lamp, to_lamp) + 0.3;
        direct += saturate(dot(n, to_lamp) * inverseSqrt(square)) * reach / (reach + square);
    }
    // Less gets into the corners. The floor gives back a warm light.
    let nooks = 1.0 - (1.0 - abs(n)) * (0.3 * exp(-2.2 * max(gaps, vec3f(0.0))));
    let bounced = mix(vec3f(0.34), vec3f(0.4, 0.37, 0.33), saturate(-n.y));
    return vec4f(world.indoors.light * (0.62 * direct + bounced) * nooks.x * nooks.y * nooks.z, indoors);
}
