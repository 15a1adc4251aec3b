// A post effect. List it in a camera's effects; docs/rendering.md describes Pixel.
struct NAME {
    float strength; // @default(0.6) @range(0, 1)
    vec3 tint;      // @color
};

// Returns the linear colour of one pixel, before tone mapping.
vec3 effect(NAME parameters, Pixel p) {
    float edge = smoothstep(0.3, 0.8, distance(p.uv, vec2(0.5)));
    return mix(p.color, parameters.tint, edge * parameters.strength);
}
