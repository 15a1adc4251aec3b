#version 460
#extension GL_GOOGLE_include_directive : require
// Copies changed rows into a table: one invocation for each 16 bytes.
#include "records.glsl"

WRITABLE Table { uvec4 quads[]; };

layout(local_size_x = 64) in;
layout(push_constant) uniform Parameters {
    Table table;
    Words places;
    Quads rows;
    uint count, rowQuads;
};

void main() {
    uint i = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64 + gl_GlobalInvocationID.x;
    if (i < count * rowQuads) {
        table.quads[places.words[i / rowQuads] * rowQuads + i % rowQuads] = rows.quads[i];
    }
}
