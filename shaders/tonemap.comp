#version 460
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_GOOGLE_include_directive : require
#include "srgb.glsl"
// Maps each sample to the display's range before averaging, so that the edge of
// something bright is as smooth as any other, and encodes the result as sRGB.

layout(local_size_x = 8, local_size_y = 8) in;
layout(constant_id = 0) const int samples = 4;
layout(set = 1, binding = 0) uniform texture2DMS radiance;
layout(set = 1, binding = 4, rgba8) uniform writeonly image2D display;

// compress is the shoulder of Khronos' PBR Neutral curve: colours up to the knee
// stay as they are, and brighter ones roll off toward white.
vec3 compress(vec3 c) {
    const float knee = 0.76, room = 1 - knee;
    float peak = max(c.r, max(c.g, c.b));
    if (peak <= knee) {
        return c;
    }
    float mapped = 1 - room * room / (peak - knee + room);
    return mix(vec3(mapped), c * (mapped / peak), 1 / (0.15 * (peak - mapped) + 1));
}

// dither returns a threshold from a 4 by 4 Bayer matrix, within half a step.
float dither(ivec2 p) {
    int x = p.x ^ p.y;
    int rank = (x & 1) << 3 | (p.y & 1) << 2 | (x & 2) | (p.y & 2) >> 1;
    return ((rank + 0.5) / 16 - 0.5) / 255;
}

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(p, imageSize(display)))) {
        return;
    }
    vec3 sum = vec3(0);
    for (int i = 0; i < samples; i++) {
        sum += compress(max(texelFetch(radiance, p, i).rgb, 0));
    }
    imageStore(display, p, vec4(encodeSRGB(sum / samples) + dither(p), 1));
}
