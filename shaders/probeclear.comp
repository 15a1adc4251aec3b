#version 460
#extension GL_GOOGLE_include_directive : require
// Has the slots of new probes forget those that they held.
#include "records.glsl"
#include "octahedral.glsl"
#include "sky.glsl"
#include "probes.glsl"
#include "probejobs.glsl"

layout(local_size_x = 64) in;
layout(set = 1, binding = 4, rgba16f) uniform writeonly image2D places;

void main() {
    if (gl_GlobalInvocationID.x < jobCount) {
        Job job = jobAt(gl_GlobalInvocationID.x);
        imageStore(places, job.tile, vec4(0));
        memory.memories[job.slot] = vec4(0);
    }
}
