#version 460
#extension GL_GOOGLE_include_directive : require
// Replaces the picture with what the prepass, the shadows or the clusters hold.
#include "screen.glsl"
#include "octahedral.glsl"
#include "clusters.glsl"
#include "shadow.glsl"

layout(set = 1, binding = 0) uniform texture2D depths;
layout(set = 1, binding = 1) uniform texture2D surfaces;
layout(set = 1, binding = 2) uniform texture2D velocities;
layout(set = 1, binding = 3) uniform texture2D visibility;
layout(set = 1, binding = 4, rgba8) uniform writeonly image2D display;

vec3 shown(ivec2 p, float depth) {
    vec4 surface = texelFetch(surfaces, p, 0);
    vec2 seen = texelFetch(visibility, p, 0).xy;
    switch (view.debug) {
    case DEBUG_DEPTH: // a band for each doubling of the distance
        return vec3(1 - 0.85 * fract(log2(max(distanceAt(depth), 1e-9))));
    case DEBUG_NORMAL:
        return decodeDirection(surface.xy) * 0.5 + 0.5;
    case DEBUG_ROUGHNESS:
        return surface.zzz;
    case DEBUG_METAL:
        return surface.www;
    case DEBUG_VELOCITY: // 16 pixels a frame fill the range
        return vec3(0.5 + texelFetch(velocities, p, 0).xy * view.size / 32, 0.5);
    case DEBUG_OCCLUSION:
        return seen.xxx;
    case DEBUG_CASCADES:
        const vec3 tints[] = vec3[](vec3(1, 0.4, 0.4), vec3(0.4, 1, 0.4), vec3(0.4, 0.5, 1), vec3(1, 1, 0.4), vec3(1));
        return tints[view.shadowSize == 0 ? 4 : cascadeAt(positionAt(p + 0.5, depth) + view.origin, 0)] * (0.3 + 0.7 * seen.y);
    }
    uvec2 list = lightsAt(p + 0.5, distanceAt(depth));
    if (list.x == NONE && view.tiles.x != 0) {
        return vec3(1, 0, 1); // the cluster overflowed
    }
    float heat = log2(1.0 + list.y) / 6; // blue for a few, green for 7, red from 63 on
    return list.y == 0 ? vec3(0.1) : clamp(vec3(2 * heat - 1, 1 - abs(2 * heat - 1), 1 - 2 * heat), 0, 1);
}

void main() {
    ivec2 p;
    if (thisPixel(p)) {
        float depth = texelFetch(depths, p, 0).x;
        imageStore(display, p, vec4(depth == 0 ? vec3(0) : shown(p, depth), 1));
    }
}
