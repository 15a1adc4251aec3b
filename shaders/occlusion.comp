#version 460
#extension GL_GOOGLE_include_directive : require
// Ground-truth ambient occlusion (Jimenez and others, "Practical Realtime
// Strategies for Accurate Indirect Occlusion", 2016). The result is noisy:
// visibility.comp smooths it, and frames average.
#include "screen.glsl"
#include "octahedral.glsl"

layout(set = 1, binding = 0) uniform texture2D depths;
layout(set = 1, binding = 1) uniform texture2D surfaces;
layout(set = 1, binding = 4, rgba8) uniform writeonly image2D occlusion;

const int SLICES = 2, STEPS = 5;
// How far occluders count: in metres, and then at least and at most in heights of the picture.
const float RADIUS = 0.7, LEAST = 0.03, MOST = 0.15;

// arc is the cosine-weighted integral from the view to a horizon, about a normal at angle n.
float arc(float horizon, float n) {
    return (cos(n) + 2 * horizon * sin(n) - cos(2 * horizon - n)) / 4;
}

void main() {
    ivec2 p;
    if (!thisPixel(p)) {
        return;
    }
    float depth = texelFetch(depths, p, 0).x;
    if (depth == 0) {
        imageStore(occlusion, p, vec4(1));
        return;
    }
    vec2 pixel = p + 0.5;
    vec3 position = positionAt(pixel, depth), v = -rayAt(pixel), normal = decodeDirection(texelFetch(surfaces, p, 0).xy);
    float height = 2 * length(view.up) * spreadAt(distanceAt(depth));
    float radius = clamp(RADIUS, LEAST * height, MOST * height), pixels = radius / height * view.size.y;
    float turn = pixelNoise(pixel), along = fract(dot(pixel, vec2(0.7548777, 0.5698403)) + 0.4142136 * view.noise);
    float open = 0, whole = 0;
    for (int slice = 0; slice < SLICES; slice++) {
        float angle = (slice + turn) * PI / SLICES;
        vec2 across = vec2(cos(angle), sin(angle));
        vec3 side = across.x * normalize(view.right) - across.y * normalize(view.up);
        side = normalize(side - v * dot(side, v));
        vec2 projected = vec2(dot(normal, side), max(dot(normal, v), 1e-3));
        float n = atan(projected.x, projected.y);
        for (int sense = -1; sense <= 1; sense += 2) {
            float lowest = cos(n + sense * PI / 2), horizon = lowest;
            for (int i = 0; i < STEPS; i++) {
                float t = (i + along) / STEPS;
                ivec2 q = ivec2(floor(pixel + sense * across * (1.3 + t * t * pixels)));
                float other = q == inside(q) ? texelFetch(depths, q, 0).x : 0;
                vec3 to = positionAt(q + 0.5, max(other, 1e-12)) - position;
                float distance = length(to);
                // A pixel beside the slice must not make a flat surface hide itself.
                if (other > 0 && dot(to, normal) > 0.1 * distance) {
                    horizon = max(horizon, mix(dot(to, v) / distance, lowest, smoothstep(0.75 * radius, 1.5 * radius, distance)));
                }
            }
            float limit = n + sense * PI / 2, found = sense * min(acos(clamp(horizon, -1, 1)), abs(limit));
            open += length(projected) * arc(found, n);
            whole += length(projected) * arc(limit, n);
        }
    }
    imageStore(occlusion, p, vec4(open / max(whole, 1e-6)));
}
