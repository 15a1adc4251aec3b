#version 460
#extension GL_GOOGLE_include_directive : require
#include "records.glsl"
#define VARYING in
#include "varyings.glsl"
#include "srgb.glsl"
#include "surface.glsl"
#include "material.glsl"
#include "sky.glsl"
#include "lighting.glsl"

const uint OPAQUE = 0, MASK = 1, BLEND = 2;
layout(constant_id = 0) const uint alphaMode = OPAQUE;

layout(location = 0) out vec4 color;

// filteredRoughness widens highlights by how much the geometry curves within the
// pixel, so that they do not sparkle (Tokuyoshi and Kaplanyan, "Improved
// Geometric Specular Antialiasing", 2019). The floor keeps mirrors finite.
float filteredRoughness(float roughness) {
    vec3 dx = dFdx(worldNormal), dy = dFdy(worldNormal);
    float variance = min(0.3 * (dot(dx, dx) + dot(dy, dy)), 0.18);
    return pow(min(pow(clamp(roughness, 0.04, 1), 4) + variance, 1), 0.25);
}

void main() {
    Material material = Material(record(materialOffset));
    Surface s = describeSurface(material);
    s.roughness = filteredRoughness(s.roughness);
    if (alphaMode == MASK && s.alpha < material.alphaCutoff) {
        discard;
    }
    float alpha = alphaMode == BLEND ? clamp(s.alpha, 0, 1) : 1;
    color = vec4(clamp(shade(s, worldPosition), 0, 60000) * alpha, alpha); // within a half float
}
