#version 460
#extension GL_GOOGLE_include_directive : require
// Runs one of a project's post effects on linear radiance. Only the cook compiles
// it, with an effect.glsl that defines:
//
//     vec3 applyEffect(uvec2 parameters, Pixel p);
#include "screen.glsl"
#include "octahedral.glsl"
#include "srgb.glsl"

layout(push_constant) uniform Parameters { uvec2 effectParameters; };
layout(set = 1, binding = 0) uniform texture2D effectRadiance;
layout(set = 1, binding = 1) uniform texture2D effectDepths;
layout(set = 1, binding = 2) uniform texture2D effectSurfaces;
layout(set = 1, binding = 4, rgba16f) uniform writeonly image2D effectResult;

// SKY_DISTANCE is how far away a pixel is that shows no solid surface.
const float SKY_DISTANCE = 1e9;

// A Pixel is what an effect is given. Its uv runs from 0 at the top left to 1.
struct Pixel {
    vec3 color;
    vec2 uv, pixel, size;
    vec3 position, normal; // in the world's space
    float distance;        // along the camera's axis
    float time;
};

// sampleTexture is that of surface.glsl, for a pass without derivatives: it reads the largest mip.
vec4 sampleTexture(Texture t, vec2 uv) {
    if (t.image == NONE) {
        return vec4(1);
    }
    vec4 texel = textureLod(nonuniformEXT(sampler2D(images[t.image], samplers[t.filtering & 0xffff])), uv, 0);
    return int(t.filtering) < 0 ? vec4(decodeSRGB(texel.rgb), texel.a) : texel;
}

vec3 sceneColor(vec2 uv) {
    return textureLod(sampler2D(effectRadiance, samplers[view.smoothFilter]), uv, 0).rgb;
}

float sceneDistance(vec2 uv) {
    float depth = texelFetch(effectDepths, inside(ivec2(uv * view.size)), 0).x;
    return depth == 0 ? SKY_DISTANCE : distanceAt(depth);
}

// sceneNormal returns zero where there is no solid surface.
vec3 sceneNormal(vec2 uv) {
    return sceneDistance(uv) == SKY_DISTANCE ? vec3(0) : decodeDirection(texelFetch(effectSurfaces, inside(ivec2(uv * view.size)), 0).xy);
}

#include "effect.glsl"

void main() {
    ivec2 at;
    if (!thisPixel(at)) {
        return;
    }
    vec2 pixel = at + 0.5, uv = pixel / view.size, clip = clipOf(pixel) - view.jitter;
    vec4 before = texelFetch(effectRadiance, at, 0);
    float distance = sceneDistance(uv);
    vec3 position = view.origin + view.forward * distance + (view.right * clip.x + view.up * clip.y) * spreadAt(distance);
    vec3 after = applyEffect(effectParameters, Pixel(before.rgb, uv, pixel, view.size, position, sceneNormal(uv), distance, view.time));
    imageStore(effectResult, at, vec4(mix(clamp(after, 0, 60000), vec3(0), isnan(after)), before.a));
}
