#version 460
#extension GL_GOOGLE_include_directive : require
// Maps radiance to the display's range, and encodes it as sRGB.
#include "screen.glsl"
#include "srgb.glsl"

const uint AGX = 0, NEUTRAL = 1;
layout(push_constant) uniform Parameters { uint curve; };
layout(set = 1, binding = 0) uniform texture2D radiance;
layout(set = 1, binding = 4, rgba8) uniform writeonly image2D display;

// agx is Sobotka's AgX in the form that Blender gives it: in Rec. 2020, with the
// primaries drawn in, a sigmoid over 16.5 stops that keeps middle grey.
vec3 agx(vec3 c) {
    const mat3 toWide = mat3(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0114, 0.8956);
    const mat3 fromWide = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0729, -0.0083, 1.1188);
    const mat3 inset = mat3(0.856627, 0.137319, 0.111898, 0.095121, 0.761242, 0.076799, 0.048252, 0.101439, 0.811302);
    const mat3 outset = mat3(1.127101, -0.141330, -0.141330, -0.110607, 1.157824, -0.110607, -0.016494, -0.016494, 1.251936);
    const float grey = 0.18, below = 10, above = 6.5, slope = 2.4 / (below + above), power = 1.5, gamma = 2.4;
    const float pivot = pow(grey, 1 / gamma);
    // Each half is scaled to reach its end of the range at the last stop.
    const float toe = pow(pow(pivot, -power) - pow(slope * below, -power), -1 / power);
    const float shoulder = pow(pow(1 - pivot, -power) - pow(slope * above, -power), -1 / power);
    vec3 x = slope * clamp(log2(max(inset * (toWide * c), 1e-10) / grey), -below, above);
    vec3 scale = mix(vec3(shoulder), vec3(toe), lessThan(x, vec3(0)));
    vec3 y = pivot + x / pow(1 + pow(abs(x) / scale + 1e-9, vec3(power)), vec3(1 / power));
    return fromWide * (outset * pow(max(y, 1e-9), vec3(gamma)));
}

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
    ivec2 p;
    if (!thisPixel(p)) {
        return;
    }
    vec3 c = max(texelFetch(radiance, p, 0).rgb, 0);
    c = curve == AGX ? agx(c) : curve == NEUTRAL ? compress(c) : c;
    imageStore(display, p, vec4(encodeSRGB(clamp(c, 0, 1)) + dither(p), 1));
}
