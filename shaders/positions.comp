#version 460
#extension GL_GOOGLE_include_directive : require
// Decodes a primitive's positions to floats, from which any device can build a structure.
#include "records.glsl"
#include "vertex.glsl"

WRITABLE Positions { vec3 positions[]; };

layout(local_size_x = 64) in;
layout(push_constant) uniform Parameters {
    Positions to;
    uint offset, count;
};

void main() {
    uint i = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64 + gl_GlobalInvocationID.x;
    if (i < count) {
        Primitive primitive = Primitive(record(offset));
        to.positions[i] = fetchPosition(primitive, primitive.starts, i);
    }
}
