#version 460
#extension GL_GOOGLE_include_directive : require
// Finds the indirect light of each solid surface, for the forward pass.
#include "screen.glsl"
#include "octahedral.glsl"
#include "sky.glsl"
#include "probes.glsl"

layout(set = 1, binding = 0) uniform texture2D depths;
layout(set = 1, binding = 1) uniform texture2D surfaces;
layout(set = 1, binding = 4, rgba16f) uniform writeonly image2D diffuse;
layout(set = 1, binding = 5, rgba16f) uniform writeonly image2D glossy;

void main() {
    ivec2 p;
    if (!thisPixel(p)) {
        return;
    }
    float depth = texelFetch(depths, p, 0).x;
    Indirect light = Indirect(vec4(0), vec4(0));
    if (depth > 0) {
        vec4 surface = texelFetch(surfaces, p, 0);
        vec3 position = positionAt(p + 0.5, depth);
        light = indirectLight(view.origin + position, decodeDirection(surface.xy), -rayAt(p + 0.5), length(position), clamp(surface.z, 0.03, 1));
    }
    imageStore(diffuse, p, min(light.diffuse, 60000));
    imageStore(glossy, p, min(light.glossy, 60000));
}
