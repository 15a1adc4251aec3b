#version 460
#extension GL_GOOGLE_include_directive : require
// Draws a line around what is seen of the selected objects.
#include "screen.glsl"

layout(push_constant) uniform Parameters {
    vec3 color; // sRGB
    float width;
};
layout(set = 1, binding = 0) uniform utexture2D ids;
layout(set = 1, binding = 4, rgba8) uniform image2D display;

void main() {
    ivec2 p;
    if (!thisPixel(p) || texelFetch(ids, p, 0).y != 0) {
        return;
    }
    // The selected share of a disc grows smoothly toward an edge, even a jagged one.
    int reach = int(ceil(width));
    float sum = 0;
    for (int y = -reach; y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            sum += texelFetch(ids, inside(p + ivec2(x, y)), 0).y * clamp(width + 0.6 - length(vec2(x, y)), 0, 1);
        }
    }
    if (sum > 0) {
        imageStore(display, p, vec4(mix(imageLoad(display, p).rgb, color, min(sum / width, 1)), 1));
    }
}
