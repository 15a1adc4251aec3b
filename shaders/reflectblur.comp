#version 460
#extension GL_GOOGLE_include_directive : require
// Averages the histories around each pixel, within a part of what its lobe covers. That part
// shrinks as rays add up. The result takes the place of the probes' light, and fades into that near the roughest.
#include "screen.glsl"
#include "octahedral.glsl"
#include "reflections.glsl"

layout(set = 1, binding = 0) uniform utexture2D history;
layout(set = 1, binding = 4, rgba16f) uniform image2D glossy;

const int TAPS = 16;

void main() {
    ivec2 p;
    if (!thisPixel(p)) {
        return;
    }
    History h = unpackHistory(texelFetch(history, p, 0));
    if (h.rays == 0) {
        return;
    }
    vec4 sum = vec4(h.light, 1);
    float radius = min(h.blur * 1.2 * pow(h.rays, -0.3), 20);
    if (denoised && radius > 0.5) {
        // Seen at a slant, a lobe is long toward the normal and narrow across it.
        vec3 ray = rayAt(p + 0.5);
        float nv = max(abs(dot(h.normal, ray)), 0.05), size = pixelAt(h.distance);
        vec2 slant = vec2(dot(h.normal, normalize(view.right)), -dot(h.normal, normalize(view.up)));
        vec2 along = normalize(slant + 1e-6), across = vec2(-along.y, along.x) * max(radius * nv, min(radius, 1.5));
        // The distance changes so much for each pixel over the surface's plane.
        vec2 slope = slant * size * dot(ray, view.forward) / nv;
        float angle = 2 * PI * fract(pixelNoise(p) + 0.618034 * turn);
        for (int i = 0; i < TAPS; i++) {
            float out2 = (i + 0.5) / TAPS, a = angle + 2.399963 * i;
            vec2 by = round((cos(a) * radius * along + sin(a) * across) * sqrt(out2));
            ivec2 q = p + ivec2(by);
            History other = unpackHistory(texelFetch(history, inside(q), 0));
            float off = abs(other.distance - h.distance - dot(slope, by)) / ((1 + length(by)) * size / nv + 2e-3 * h.distance);
            // What is sharp, as where things touch, spreads no further than its own lobe.
            float share = alike(h.normal, h.roughness, other.normal, other.roughness) * max(1 - off, 0) * min(2 * (other.blur + 0.1) / h.blur, 1);
            if (q == inside(q) && other.rays > 0) {
                sum += vec4(other.light, 1) * (share * (1 - 0.7 * out2));
            }
        }
    }
    imageStore(glossy, p, mix(imageLoad(glossy, p), sum / sum.a, roughest < 1 ? clamp((1 - h.roughness / roughest) * 6, 0, 1) : 1));
}
