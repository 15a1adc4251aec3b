#version 460
#extension GL_GOOGLE_include_directive : require
// Traces one ray of each pixel's specular lobe, and finds where the reflected image was a frame ago.
#include "rays.glsl"
#include "reflections.glsl"

layout(set = 1, binding = 0) uniform texture2D depths;
layout(set = 1, binding = 1) uniform texture2D surfaces;
layout(set = 1, binding = 2) uniform texture2D velocities;
// The exposed light, and the lobe's blur in pixels; that is negative where no ray is traced.
layout(set = 1, binding = 4, rgba16f) uniform writeonly image2D rays;
// How many pixels the image has moved, how far away the surface was, and how many pixels the image has slid over it.
layout(set = 1, binding = 5, rgba16f) uniform writeonly image2D motion;

// sampleLobe returns a direction of GGX's lobe. It draws a visible normal (Dupuy and Benyoub, "Sampling Visible GGX
// Normals with Spherical Caps", 2023), and draws again as often as the microfacets would hide the ray. So rays need no weights.
vec3 sampleLobe(vec3 n, vec3 v, float alpha, uvec3 bits) {
    float nv = max(dot(n, v), 1e-3), a2 = alpha * alpha, open = sqrt(nv * nv * (1 - a2) + a2);
    vec3 stretched = normalize(mix(n * nv, v, alpha)), side = normalize(cross(n, abs(n.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    for (int i = 0; i < 4; i++, bits += uvec3(0x6a09e667, 0xbb67ae85, 0x3c6ef372)) {
        vec3 u = vec3(bits >> 8) / 16777216;
        float z = 1 - u.y * (1 + dot(stretched, n));
        vec3 h = stretched + n * z + (side * cos(2 * PI * u.x) + cross(n, side) * sin(2 * PI * u.x)) * sqrt(max(1 - z * z, 0));
        vec3 l = reflect(-v, normalize(mix(n * dot(n, h), h, alpha)));
        float nl = dot(n, l);
        if (nl > 0 && u.z * ggxHiding(a2, nl, nv) < 2 * nl * (open + nv)) {
            return l;
        }
    }
    return normalize(2 * nv * n - v);
}

// bend returns by how much the normal turns in a step, on the side where the surface goes on.
float bend(ivec2 p, ivec2 by, vec3 normal) {
    float least = 2;
    for (int sense = -1; sense <= 1; sense += 2) {
        ivec2 q = p + sense * by;
        if (q == clamp(q, ivec2(0), ivec2(view.size) - 1)) {
            least = min(least, distance(normal, decodeDirection(texelFetch(surfaces, q, 0).xy)));
        }
    }
    return max(least - 2e-4, 0); // which is what rounding gives
}

// shownAt returns the pixel that showed a point in the last picture.
vec2 shownAt(vec3 point) {
    vec4 clip = view.previousToClip * vec4(point, 1);
    return (clip.xy / max(clip.w, 1e-9) * vec2(0.5, -0.5) + 0.5) * view.size;
}

void main() {
    ivec2 p = thisRay();
    if (any(greaterThanEqual(p, ivec2(view.size)))) {
        return;
    }
    float depth = texelFetch(depths, p, 0).x;
    vec4 surface = texelFetch(surfaces, p, 0);
    if (depth == 0 || surface.z > roughest) {
        imageStore(rays, p, vec4(0, 0, 0, -1));
        return;
    }
    vec2 pixel = p + 0.5;
    vec3 position = positionAt(pixel, depth) + view.origin, ray = rayAt(pixel), n = decodeDirection(surface.xy);
    float away = distanceAt(depth), size = pixelAt(away), alpha = max(surface.z * surface.z, 1e-4);

    // A lattice over pixels and turns, so that any few of them cover the lobe evenly.
    uvec3 bits = p.x * uvec3(0xc13fa9a9, 0x91e10da5, 0xa54ff53a) + p.y * uvec3(0x6a09e667, 0x9e3779b9, 0x510e527f) + turn * uvec3(0xd1b54a32, 0xabc98388, 0x8cb92ba7);
    // What is drawn may lie a pixel off what rays meet.
    float lift = size + 4e-7 * largest(abs(position));
    Seen seen = lightAlong(position + (n - ray) * lift, sampleLobe(n, -ray, alpha, bits), surface.z / 2, false, pixelNoise(pixel));

    // A flat mirror shows a thing as far behind it as that is in front. A curved one draws it in, and takes it along.
    float reach = min(seen.distance, 1000 * away), flatness = 1 / (1 + 2 * reach * max(bend(p, ivec2(1, 0), n), bend(p, ivec2(0, 1), n)) / size);
    reach *= flatness;
    float blur = min(1.3 * alpha * reach / pixelAt(away + reach), WIDEST);
    imageStore(rays, p, vec4(clamp(seen.radiance, 0, 60000), blur));

    vec2 steady = pixel - view.jitter * view.size * vec2(0.5, -0.5), carried = texelFetch(velocities, p, 0).xy * view.size;
    vec2 moved = steady - shownAt(position + ray * reach - reflect(seen.motion, n) * flatness) + (carried - steady + shownAt(position)) * (1 - flatness);
    moved = clamp(moved, -view.size, view.size);
    imageStore(motion, p, vec4(moved, min(dot(earlierPlane, vec4(position, 1)), 60000), distance(moved, carried)));
}
