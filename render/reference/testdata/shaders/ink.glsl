struct Ink {
    vec3 color;  // @color
    float width; // @default(1) @range(0, 8) in pixels
};

vec3 effect(Ink ink, Pixel p) {
    float edge = 0;
    for (int i = 0; i < 2; i++) {
        vec2 by = vec2(i, 1 - i) * ink.width / p.size;
        edge = max(edge, abs(sceneDistance(p.uv + by) + sceneDistance(p.uv - by) - 2 * p.distance) / p.distance);
    }
    return mix(p.color, ink.color, smoothstep(0.01, 0.03, edge));
}
