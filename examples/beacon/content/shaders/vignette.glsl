struct Vignette {
    float strength; // @default(0.35) @range(0, 1)
};

vec3 effect(Vignette vignette, Pixel p) {
    return p.color * (1 - vignette.strength * smoothstep(0.35, 0.85, length(p.uv - 0.5)));
}
