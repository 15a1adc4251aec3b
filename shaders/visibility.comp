#version 460
#extension GL_GOOGLE_include_directive : require
// Readies the pixels for the forward pass: how much of the sky, the sun and the lamps each
// solid surface sees, and the sky itself where there is none.
#include "screen.glsl"
#include "octahedral.glsl"
#include "sky.glsl"
#include "shadow.glsl"

layout(push_constant) uniform Parameters { bool occluded; };
layout(set = 1, binding = 0) uniform texture2D depths;
layout(set = 1, binding = 1) uniform texture2D surfaces;
layout(set = 1, binding = 2) uniform texture2D occlusion;
layout(set = 1, binding = 4, rgba8) uniform writeonly image2D visibility;
layout(set = 1, binding = 5, rgba16f) uniform writeonly image2D radiance;

float depthAt(ivec2 p) {
    return texelFetch(depths, inside(p), 0).x;
}

// slopeAlong returns how depth changes for a step, on the side where the surface goes on.
// Depth is linear over a plane, so that is the side where two steps agree.
float slopeAlong(ivec2 p, ivec2 by, float depth) {
    float ahead = depthAt(p + by), behind = depthAt(p - by);
    bool useAhead = abs(2 * ahead - depthAt(p + 2 * by) - depth) < abs(2 * behind - depthAt(p - 2 * by) - depth);
    useAhead = (useAhead || p - by != inside(p - by)) && p + by == inside(p + by);
    return useAhead ? ahead - depth : depth - behind;
}

void main() {
    ivec2 p;
    if (!thisPixel(p)) {
        return;
    }
    vec2 pixel = p + 0.5;
    float depth = depthAt(p);
    if (depth == 0) {
        imageStore(radiance, p, vec4(min(skyBackdrop(rayAt(pixel)) * view.exposure, 60000), 1));
        imageStore(visibility, p, vec4(1));
        return;
    }
    vec2 slope = vec2(slopeAlong(p, ivec2(1, 0), depth), slopeAlong(p, ivec2(0, 1), depth));
    float distance = distanceAt(depth), open = 1;
    if (occluded) {
        float tolerance = 4 * pixelAt(distance);
        vec2 sum = vec2(0);
        for (int i = 0; i < 16; i++) {
            ivec2 by = ivec2(i & 3, i >> 2) - 1 - int(view.noise & 1);
            float off = abs(distanceAt(depthAt(p + by)) - distanceAt(depth + dot(slope, by)));
            sum += vec2(texelFetch(occlusion, inside(p + by), 0).x, 1) * max(1 - off / tolerance, 0);
        }
        open = sum.x / sum.y;
    }
    vec3 position = positionAt(pixel, depth);
    vec3 face = cross(positionAt(pixel + vec2(1, 0), depth + slope.x) - position, positionAt(pixel + vec2(0, 1), depth + slope.y) - position);
    vec3 normal = decodeDirection(texelFetch(surfaces, p, 0).xy);
    imageStore(visibility, p, vec4(open, sunlight(position + view.origin, normal, face, pixel), 0, 0));
    if (view.lampMapCount > 0) {
        WritableQuads(view.lampShares).quads[sharesAt(pixel)] = packShares(position + view.origin, normal, face, pixelAt(distance) / 2, pixelNoise(pixel));
    }
}
