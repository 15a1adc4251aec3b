#version 460
#extension GL_GOOGLE_include_directive : require
// Blends each pixel's ray into its history. Where anything has changed, that is fetched from
// where the reflected image was, and held to what the rays around the pixel find now.
#include "screen.glsl"
#include "octahedral.glsl"
#include "reflections.glsl"

layout(set = 1, binding = 0) uniform texture2D rays;
layout(set = 1, binding = 1) uniform texture2D depths;
layout(set = 1, binding = 2) uniform texture2D surfaces;
layout(set = 1, binding = 3) uniform utexture2D earlier;
layout(set = 1, binding = 4, rgba32ui) uniform writeonly uimage2D history;

// The group's pixels and two more on each side.
const int TILE = 12;
shared vec4 nearRays[TILE * TILE], nearSurfaces[TILE * TILE];
shared vec3 nearMotions[TILE * TILE]; // with the distance

void main() {
    for (int i = int(gl_LocalInvocationIndex); i < TILE * TILE; i += 64) {
        ivec2 q = inside(ivec2(gl_WorkGroupID.xy) * 8 - 2 + ivec2(i % TILE, i / TILE));
        vec4 surface = texelFetch(surfaces, q, 0);
        nearRays[i] = texelFetch(rays, q, 0);
        nearSurfaces[i] = vec4(decodeDirection(surface.xy), surface.z);
        nearMotions[i] = vec3(texelFetch(images[motions], q, 0).xy, distanceAt(texelFetch(depths, q, 0).x));
    }
    barrier();
    ivec2 p;
    if (!thisPixel(p)) {
        return;
    }
    int middle = int(gl_LocalInvocationID.y + 2) * TILE + int(gl_LocalInvocationID.x + 2);
    vec4 ray = nearRays[middle], surface = nearSurfaces[middle];
    if (ray.w < 0) {
        imageStore(history, p, uvec4(0));
        return;
    }
    History h = History(ray.rgb, 0, surface.xyz, surface.w, nearMotions[middle].z, 1, 0);
    float stride = pixelAt(h.distance) / max(abs(dot(h.normal, rayAt(p + 0.5))), 0.05); // by which the distance may change in a pixel
    vec4 mean = vec4(0);
    vec4 motion = vec4(0); // with its square, and the weight
    vec3 squares = vec3(0);
    for (int i = 0; i < 25; i++) {
        int j = middle + (i / 5 - 2) * TILE + i % 5 - 2;
        vec4 other = nearRays[j];
        if (other.w >= 0 && abs(nearMotions[j].z - h.distance) <= 4 * stride + 1e-3 * h.distance) {
            float share = 0.01 + alike(h.normal, h.roughness, nearSurfaces[j].xyz, nearSurfaces[j].w);
            mean += share * other;
            squares += share * other.rgb * other.rgb;
            motion += share * vec4(nearMotions[j].xy, dot(nearMotions[j].xy, nearMotions[j].xy), 1);
        }
    }
    mean /= motion.w;
    vec3 spread = sqrt(max(squares / motion.w - mean.rgb * mean.rgb, 0));
    motion /= motion.w;
    h.deviation = largest(spread);
    h.blur = mean.w;
    if (denoised) { // A lobe that covers all those pixels takes all their rays.
        h.light = mix(h.light, mean.rgb, smoothstep(1, 8, h.blur));
    }

    // One ray of a wide lobe says little of where the image lies, so there its neighbours decide.
    vec4 own = texelFetch(images[motions], p, 0);
    vec2 moved = moving ? mix(own.xy, motion.xy, min(h.blur, 1)) : vec2(0), was = p - moved;
    vec4 light = vec4(0);
    vec3 rest = vec3(0); // the rays, the blur and the weight
    for (int i = 0; i < (moving ? 4 : 1) && brightened > 0; i++) {
        ivec2 q = ivec2(floor(was)) + ivec2(i & 1, i >> 1);
        History old = unpackHistory(texelFetch(earlier, inside(q), 0));
        vec2 shares = 1 - abs(was - q);
        if (q == inside(q) && old.rays > 0 && abs(old.distance - own.z) <= (3 + own.w) * stride + 0.02 * h.distance) {
            // The lobe is taken wider here: antialiasing moves a pixel over a curved surface.
            float share = shares.x * shares.y * alike(h.normal, h.roughness + 0.4, old.normal, old.roughness + 0.4);
            light += share * vec4(old.light, old.deviation);
            rest += share * vec3(old.rays, old.blur, 1);
        }
    }
    if (rest.z > 0.05) {
        light = min(light * (brightened / rest.z), 60000);
        rest.xy /= rest.z;
        float count = min(rest.x, MOST_RAYS - 1);
        if (moving) {
            // Fetching between pixels blurs the history, and parts of a lobe that move apart smear it. Both must stay within its own blur.
            float blurring = dot(fract(was), 1 - fract(was)), smearing = sqrt(max(motion.z - dot(motion.xy, motion.xy), 0));
            count = min(min(count, min(1 + 12 * rest.y, 24)), rest.y * min(0.15 * rest.y / (blurring + 1e-3), 0.1 / (smearing + 1e-3)));
            // Rare bright rays may be missing from all neighbours, so what was seen of them counts too.
            vec3 room = 0.6 * max(spread, light.w * min(rest.y / 4, 1)) + 1e-5;
            vec3 held = clamp(light.rgb, min(mean.rgb - room, h.light), max(mean.rgb + room, h.light));
            count /= 1 + largest(abs(held - light.rgb) / room);
            light.rgb = held;
        }
        h.rays = count + 1;
        h.light = mix(light.rgb, h.light, 1 / h.rays);
        h.deviation = sqrt(mix(light.w * light.w, h.deviation * h.deviation, 1 / h.rays));
        h.blur = mix(rest.y, h.blur, max(1 / h.rays, 0.1));
    }
    imageStore(history, p, packHistory(h));
}
