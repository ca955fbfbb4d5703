// Passes that work out each pixel from a texture of depths.
@group(0) @binding(0) var first_source: Depths;
@group(0) @binding(1) var second_source: Depths;

struct Whole {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat) layer: u32,
}

@vertex fn whole_vertex(@builtin(vertex_index) corner: u32, @builtin(instance_index) layer: u32) -> Whole {
    return Whole(vec4f(covering(corner), 0.0, 1.0), layer);
}

@fragment fn depth_fragment(in: Whole) -> @builtin(frag_depth) f32 {
    if in.layer == 0u {
        return textureLoad(first_source, vec2u(in.clip.xy), 0);
    }
    return textureLoad(second_source, vec2u(in.clip.xy), 0);
}

// As in light/occlusion.rs.
const OCCLUSION_SIDE = 160.0;

// From the scenery's heights, seen from above: how much of the sky is hidden at the ground, and up to what height.
// Taps lie on a sunflower's spiral, thickest near the middle. Each hides the squared sine of its elevation.
@fragment fn occlusion_fragment(in: Whole) -> @location(0) vec4f {
    const TAPS = 28;
    const FURTHEST = 3.6;
    let size = vec2f(textureDimensions(first_source));
    var direction = vec2f(1.0, 0.0);
    var hidden = 0.0;
    var heights = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let share = (f32(tap) + 0.5) / f32(TAPS);
        let range = 0.08 + FURTHEST * share * share;
        let at = clamp(in.clip.xy + direction * range * size / OCCLUSION_SIDE, vec2f(0.0), size - 1.0);
        let height = max(textureLoad(first_source, vec2u(at), 0) * TALLEST - 0.12, 0.0);
        let hides = height * height / (height * height + range * range);
        hidden += hides;
        heights += hides * min(height, 3.0);
        direction = mat2x2f(-0.737369, 0.675490, -0.675490, -0.737369) * direction;
    }
    // Even under a tree or a roof, light comes in from the sides.
    return vec4f(0.72 * (1.0 - exp(-2.4 * hidden / f32(TAPS))), heights / (3.0 * hidden + 1e-4), 0.0, 1.0);
}
