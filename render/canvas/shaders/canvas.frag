#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#include "canvas.glsl"
#include "../../../shaders/srgb.glsl"
// Gives sRGB values with the alpha multiplied in. Each kind is its own pipeline.

layout(set = 0, binding = 0) uniform texture2D images[];
layout(set = 0, binding = 1) uniform sampler samplers[];
#define SOURCE sampler2D(images[batch.image], samplers[batch.filtering])

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec2 local;
layout(location = 3) flat in vec4 shape; // half the size or a line's direction; radius; edge
layout(location = 4) flat in vec4 border;
layout(location = 5) flat in float softness;
layout(location = 0) out vec4 result;

const uint LINEAR = 1, PREMULTIPLIED = 2, CHECKER = 4, OPAQUE = 8;
const uint RGBA = 0, RGB = 1, RED = 2;

// outside returns the distance to the edge of the rounded box, negative inside it.
float outside() {
    vec2 d = abs(local) - shape.xy + shape.z;
    return length(max(d, 0)) + min(max(d.x, d.y), 0) - shape.z;
}

float cover(float distance) { return clamp(0.5 - distance, 0, 1); }

vec4 picture() {
    vec4 c = batch.mip < 0 ? texture(SOURCE, uv) : textureLod(SOURCE, uv, batch.mip);
    uint flags = batch.flags, channel = batch.channel;
    if ((flags & LINEAR) != 0) {
        c.rgb = encodeSRGB(clamp(c.rgb, 0, 1));
    }
    if (channel >= RED) {
        return vec4(vec3(dot(c, vec4(equal(uvec4(0, 1, 2, 3), uvec4(channel - RED))))), 1);
    }
    if (channel == RGB || (flags & OPAQUE) != 0) {
        return vec4(c.rgb, 1);
    }
    if ((flags & PREMULTIPLIED) == 0) {
        c.rgb *= c.a;
    }
    if ((flags & CHECKER) != 0) {
        ivec2 square = ivec2(local + shape.xy) >> 3;
        c += (1 - c.a) * vec4(vec3(((square.x ^ square.y) & 1) == 0 ? 0.4 : 0.3), 1);
    }
    return c;
}

void main() {
    if (kind == FLAT || kind == UNBLENDED) {
        result = color;
    } else if (kind == BOX) {
        float d = outside(), a = cover(d / softness);
        vec4 line = border * (1 - cover(d + shape.w));
        result = (line + color * (1 - line.a)) * (softness > 1 ? a * a * (3 - 2 * a) : a);
    } else if (kind == LINE) {
        float along = clamp(dot(local, shape.xy) / max(dot(shape.xy, shape.xy), 1e-6), 0, 1);
        result = color * min(shape.w, 1) * cover(length(local - along * shape.xy) - max(shape.w, 1) / 2);
    } else if (kind == MASK) {
        float a = texelFetch(images[batch.image], ivec2(uv), 0).a;
        result = color * (a + softness * a * (1 - a));
    } else if (kind == FIELD) {
        vec3 d = textureLod(SOURCE, uv, 0).rgb;
        result = color * cover((0.5 - max(min(d.r, d.g), min(max(d.r, d.g), d.b))) * shape.w);
    } else {
        result = picture() * color * cover(outside());
    }
}
