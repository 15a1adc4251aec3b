#version 460
#extension GL_GOOGLE_include_directive : require
// Fills the slabs: an invocation for each word.
#include "records.glsl"
#include "slabs.glsl"

layout(local_size_x = 64) in;

void main() {
    uint i = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64 + gl_GlobalInvocationID.x, words = 4 * view.slabQuads;
    uint first = view.directionalCount + i % words * 32, slab = i / words % SLABS, axis = i / words / SLABS, bits = 0;
    if (axis >= 3) {
        return;
    }
    for (uint light = first; light < min(first + 32, view.lightCount); light++) {
        vec4 sphere = Lights(view.lights).lights[light].sphere;
        if (slabsAt(sphere.xyz - sphere.w)[axis] <= slab && slab <= slabsAt(sphere.xyz + sphere.w)[axis]) {
            bits |= 1u << light - first;
        }
    }
    WritableWords(view.slabs).words[i] = bits;
}
