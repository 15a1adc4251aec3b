// What the compositor puts in memory for one batch. list.go and overlay.go have
// the same structures, field for field, and say what they mean.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require

struct Quad {
    vec4 bounds, shape, uv;
    float radius, edge;
    vec2 blend;
    float softness;
    uint color, second, border;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Batch {
    vec2 targetSize, backdropScale;
    uint image, filtering, flags, channel;
    float mip;
    Quad quads[];
};

layout(push_constant) uniform Parameters { Batch batch; };

const uint FLAT = 0, BOX = 1, LINE = 2, MASK = 3, FIELD = 4, IMAGE = 5, UNBLENDED = 6;
layout(constant_id = 0) const uint kind = FLAT;
