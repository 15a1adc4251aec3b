#version 460
#extension GL_GOOGLE_include_directive : require
// Temporal antialiasing (Karis, "High Quality Temporal Supersampling", 2014): blends
// the new, jittered picture into the history. Where anything has changed, the history
// is fetched from where each pixel was, and held to the colours that are near it now.
#include "screen.glsl"

layout(push_constant) uniform Parameters {
    float weight;   // of the new picture
    float compress; // 1 averages as the display shows it, so that a bright edge is as smooth as any other
    bool moving;
};
layout(set = 1, binding = 0) uniform texture2D radiance;
layout(set = 1, binding = 1) uniform texture2D history;
layout(set = 1, binding = 2) uniform texture2D depths;
layout(set = 1, binding = 3) uniform texture2D velocities;
layout(set = 1, binding = 4, rgba16f) uniform writeonly image2D resolved;

// toBlend returns luma and two chromas.
vec3 toBlend(vec3 c) {
    c /= 1 + compress * largest(c);
    return vec3(dot(c, vec3(0.25, 0.5, 0.25)), dot(c, vec3(0.5, 0, -0.5)), dot(c, vec3(-0.25, 0.5, -0.25)));
}

vec3 fromBlend(vec3 y) {
    vec3 c = max(vec3(y.x + y.y - y.z, y.x + y.z, y.x - y.y - y.z), 0);
    return min(c / max(1 - compress * largest(c), 1e-5), 60000);
}

vec4 tap(vec2 pixel, float share) {
    return vec4(textureLod(sampler2D(history, samplers[view.smoothFilter]), pixel / view.size, 0).rgb, 1) * share;
}

// historyAt filters with Catmull-Rom, in five bilinear taps, so that motion does not blur.
vec3 historyAt(vec2 pixel) {
    vec2 center = floor(pixel - 0.5) + 0.5, f = pixel - center;
    vec2 w0 = f * (-0.5 + f * (1 - 0.5 * f)), w2 = f * (0.5 + f * (2 - 1.5 * f)), w3 = f * f * (0.5 * f - 0.5), w12 = 1 - w0 - w3;
    vec2 middle = center + w2 / w12;
    vec4 sum = tap(middle, w12.x * w12.y)
             + tap(vec2(center.x - 1, middle.y), w0.x * w12.y) + tap(vec2(center.x + 2, middle.y), w3.x * w12.y)
             + tap(vec2(middle.x, center.y - 1), w12.x * w0.y) + tap(vec2(middle.x, center.y + 2), w12.x * w3.y);
    return max(sum.rgb / sum.a, 0);
}

void main() {
    ivec2 p;
    if (!thisPixel(p)) {
        return;
    }
    vec3 now = toBlend(texelFetch(radiance, p, 0).rgb), before = now;
    float share = weight;
    if (moving) {
        vec3 sum = vec3(0), squares = vec3(0);
        ivec2 nearest = p;
        float depth = 0;
        for (int i = 0; i < 9; i++) {
            ivec2 q = inside(p + ivec2(i % 3, i / 3) - 1);
            vec3 c = toBlend(texelFetch(radiance, q, 0).rgb);
            sum += c;
            squares += c * c;
            float d = texelFetch(depths, q, 0).x;
            if (d > depth) {
                depth = d;
                nearest = q;
            }
        }
        vec2 pixel = p + 0.5, velocity = texelFetch(velocities, nearest, 0).xy;
        if (depth == 0 && view.eye.w != 0) {
            vec4 clip = view.previousToClip * vec4(rayAt(pixel), 0);
            velocity = (clipOf(pixel) - view.jitter - clip.xy / max(clip.w, 1e-9)) * vec2(0.5, -0.5);
        }
        vec2 was = pixel - velocity * view.size;
        if (was == clamp(was, vec2(0), view.size)) {
            float speed = min(distance(was, pixel) / 2, 1);
            vec3 mean = sum / 9, spread = sqrt(max(squares / 9 - mean * mean, 0)) * mix(1.5, 1, speed) + 1e-5;
            before = toBlend(historyAt(was)) - mean;
            before = mean + before / max(largest(abs(before) / spread), 1);
            share = max(share, 0.2 * speed);
        }
    } else if (weight < 1) {
        before = toBlend(texelFetch(history, p, 0).rgb);
    }
    imageStore(resolved, p, vec4(fromBlend(mix(before, now, share)), 1));
}
