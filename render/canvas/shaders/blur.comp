#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
// One step of a backdrop's blur: with no direction it shrinks the picture to a
// quarter, and with one it is a Gaussian along it. blur.go has the parameters.

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 0, binding = 1) uniform sampler samplers[];
layout(set = 1, binding = 0) uniform texture2D source;
layout(set = 1, binding = 4, rgba8) uniform writeonly image2D target;

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Step {
    ivec2 first, last, direction;
    float deviation;
    uint filtering;
};
layout(push_constant) uniform Parameters { Step step; };

void main() {
    ivec2 first = step.first, last = step.last, direction = step.direction;
    ivec2 p = first + ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThan(p, last))) {
        return;
    }
    vec4 sum = vec4(0);
    if (direction == ivec2(0)) {
        vec2 size = textureSize(source, 0);
        for (int i = 0; i < 4; i++) {
            sum += textureLod(sampler2D(source, samplers[step.filtering]), (4 * p + 1 + 2 * ivec2(i & 1, i >> 1)) / size, 0) / 4;
        }
    } else {
        float deviation = step.deviation, total = 0;
        int reach = int(ceil(3 * deviation));
        for (int i = -reach; i <= reach; i++) {
            float weight = exp(-i * i / (2 * deviation * deviation));
            sum += weight * texelFetch(source, clamp(p + i * direction, first, last), 0);
            total += weight;
        }
        sum /= total;
    }
    imageStore(target, p, sum);
}
