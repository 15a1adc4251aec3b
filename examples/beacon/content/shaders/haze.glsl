// Light in the air: the halo of a flame, or a beam. It is densest where one looks through most of the shape.
struct Haze {
    vec3 color;    // @color @default(1.6, 0.62, 0.12)
    float density; // @default(0.3) @range(0, 1)
    float taper;   // @range(0, 1)
};

vec4 radiance(Haze haze, Fragment f) {
    float through = pow(max(dot(normalize(f.normal), f.toEye), 0), 5 - 3.5 * haze.taper);
    float flicker = 0.93 + 0.07 * sin(f.time * 9 + f.position.x);
    return vec4(haze.color, haze.density * through * flicker * mix(1, f.uv.y * f.uv.y, haze.taper));
}
