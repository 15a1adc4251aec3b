// A material's shader. Name it in a material; docs/rendering.md describes Fragment and Surface.
struct NAME {
    vec3 glow;       // @color @default(0.1, 0.5, 1)
    float sharpness; // @default(3) @range(1, 16)
    Texture pattern; // @usage(color)
};

// Changes a surface that starts as the material's other properties describe it.
void surface(NAME parameters, Fragment f, inout Surface s) {
    s.baseColor *= sampleTexture(parameters.pattern, f.uv).rgb;
    s.emissive += parameters.glow * pow(1 - clamp(dot(s.normal, f.toEye), 0, 1), parameters.sharpness);
}
