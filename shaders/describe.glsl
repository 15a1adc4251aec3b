// Calls the material. The includer declares materialOffset and worldNormal.

// The features of a material that a pipeline is specialised for.
const uint MASKED = 1, BLENDED = 2, LAYERED = 4, TRANSMISSIVE = 8;
layout(constant_id = 0) const uint features = 0;

bool has(uint feature) {
    return (features & feature) != 0;
}

#include "surface.glsl"
#include "material.glsl"

Surface surfaceOf(Fragment f) {
    Surface s = Surface(vec3(1), 1, false, vec3(0), f.normal, 0, 0.5, 1, 1.5, 1, vec3(1), 0, 0, f.normal, vec3(0), 0, 0, 0, vec3(0));
    describe(f, s);
    return s;
}
