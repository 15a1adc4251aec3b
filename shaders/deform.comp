#version 460
#extension GL_GOOGLE_include_directive : require
// Morphs and skins primitives, once a frame for all views and passes. A work
// group takes 64 vertices of one job.
#include "records.glsl"
#include "vertex.glsl"

// Places count in 16 bytes from the start of the jobs.
struct Job {
    vec4 center; // with the stretch
    vec3 extent;
    uint frame;
    uint primitive, deformed, firstGroup;
    bool fresh; // there is no earlier position
    uint joints, jointCount, morphs, morphCount; // a morph is where a target's three arrays start, and its weight
};

RECORD Jobs { Job jobs[]; };
WRITABLE Vertices { uvec4 quads[]; };

layout(local_size_x = 64) in;
layout(push_constant) uniform Parameters {
    uvec2 data;
    uint jobCount;
};

vec4 datum(uint place) {
    return uintBitsToFloat(Quads(data).quads[place]);
}

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x, low = 0, high = jobCount;
    while (high - low > 1) {
        uint middle = (low + high) / 2;
        if (Jobs(data).jobs[middle].firstGroup <= group) {
            low = middle;
        } else {
            high = middle;
        }
    }
    Job job = Jobs(data).jobs[low];
    Primitive primitive = Primitive(record(job.primitive));
    Vertices to = Vertices(view.vertices);
    uint vertex = (group - job.firstGroup) * 64 + gl_LocalInvocationID.x, count = primitive.vertices;
    if (vertex >= count) {
        return;
    }
    if (vertex == 0) {
        to.quads[job.deformed / 4] = floatBitsToUint(job.center);
        to.quads[job.deformed / 4 + 1] = uvec4(floatBitsToUint(job.extent), job.frame);
    }
    uvec4 starts = primitive.starts;
    uint tangentBits = starts.z == NONE ? 0 : word(starts.z + vertex);
    mat3 values = mat3(fetchPosition(primitive, starts, vertex),
                       unpackDirection(starts.y == NONE ? 0 : word(starts.y + vertex)).xyz, unpackDirection(tangentBits).xyz);

    for (uint i = 0; i < job.morphCount; i++) {
        uvec4 morph = Quads(data).quads[job.morphs + i];
        for (uint k = 0; k < 3; k++) {
            if (morph[k] != NONE) {
                values[k] += uintBitsToFloat(morph.w) * floats3(morph[k] + 3 * vertex);
            }
        }
    }
    if (job.jointCount > 0) {
        mat3x4 skin = mat3x4(0);
        for (uint set = 0; set < primitive.influenceSets; set++) {
            uint at = primitive.influences + 4 * set * count + 2 * vertex; // the set's joints, then its weights
            uvec4 joints = min(uvec4(word(at), word(at) >> 16, word(at + 1), word(at + 1) >> 16) & 0xffff, job.jointCount - 1) * 3 + job.joints;
            vec4 weights = unorms4(at + 2 * count);
            for (int k = 0; k < 4; k++) {
                skin += weights[k] * mat3x4(datum(joints[k]), datum(joints[k] + 1), datum(joints[k] + 2));
            }
        }
        mat3 m = transpose(mat3(skin));
        values = mat3(vec4(values[0], 1) * skin, normalMatrix(m) * values[1] * (determinant(m) < 0 ? -1 : 1), m * values[2]);
    }

    uint at = (job.deformed + DEFORMED_HEADER + DEFORMED_VERTEX * vertex) / 4;
    uvec3 position = floatBitsToUint(values[0]), earlier = job.fresh ? position : to.quads[at].xyz;
    to.quads[at] = uvec4(position, packSnorm2x16(encodeDirection(values[1])));
    to.quads[at + 1] = uvec4(earlier, packSnorm2x16(encodeDirection(values[2])) & ~1u | tangentBits & 1);
}
