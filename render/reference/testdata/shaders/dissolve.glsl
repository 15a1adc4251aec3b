#include "noise.glsl"

struct Dissolve {
    vec3 ember;   // @color @default(6, 1.5, 0.2)
    float amount; // @default(0.4) @range(0, 1)
};

void surface(Dissolve d, Fragment f, inout Surface s) {
    float left = noise(4 * f.position) - d.amount;
    s.alpha = step(0, left);
    s.emissive += d.ember * (1 - smoothstep(0, 0.06, left));
}
