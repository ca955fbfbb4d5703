// Lays a painting over the warp.

struct Warped {
    @builtin(position) pixel: vec4f,
    @location(0) shows: vec4f,
    @location(1) place: vec2f,
    @location(2) gain: f32,
    @location(3) @interpolate(flat) shared_with: u32,
    // From the vertex stage: the software driver reads no storage outside a triangle, which spoils derivatives at its edges.
    @location(4) sight: vec3f,
}

fn clip_from_place(place: vec2f) -> vec4f {
    return vec4f(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
}

@vertex
fn warp_vertex(
    @location(0) shows: vec4f,
    @location(1) place: vec2f,
    @location(2) gain: f32,
    @location(3) shared_with: u32,
) -> Warped {
    return Warped(clip_from_place(place), shows, place, gain, shared_with, line_of_sight(shows));
}

fn line_of_sight(shows: vec4f) -> vec3f {
    return shows.xyz - output.eye * shows.w;
}

@fragment
fn painting_fragment(warped: Warped) -> @location(0) vec4f {
    var seen = (output.place_from_direction * vec4f(warped.sight, 0.0)).xyz;
    if output.is_unwarped != 0u {
        seen = vec3f(warped.place, 1.0);
    }
    let place = seen.xy / seen.z;
    if seen.z <= 0.0 || any(abs(place - 0.5) > vec2f(output.reach)) {
        discard;
    }
    let wanted = textureSampleLevel(painting, smoothly, place, 0.0).rgb * warped.gain;
    return signal(blended(wanted, warped.place, warped.shows, warped.shared_with), warped.pixel.xy);
}
