#version 460
#extension GL_GOOGLE_include_directive : require
// Lights a surface. A solid one is drawn only where the prepass left it in front,
// and finds its normal, shadow and occlusion ready; the others filter the shadow themselves.
#include "fragment.glsl"
#include "camera.glsl"
#include "octahedral.glsl"
#include "sky.glsl"
#include "clusters.glsl"
#include "shadow.glsl"
#include "brdf.glsl"
#include "lighting.glsl"

layout(location = 0) out vec4 color;

// filteredRoughness widens highlights by how much the geometry curves within the
// pixel, so that they do not sparkle (Tokuyoshi and Kaplanyan, "Improved
// Geometric Specular Antialiasing", 2019). The floor keeps mirrors finite.
float filteredRoughness(float roughness, float variance) {
    float r = clamp(roughness, 0.03, 1);
    return sqrt(sqrt(min(r * r * r * r + variance, 1)));
}

void main() {
    Fragment f = thisFragment();
    Surface s = surfaceOf(f);
    if (!has(BLENDED | TRANSMISSIVE)) {
        // One fetch, and the driver drops the textures that gave these.
        vec4 known = texelFetch(images[view.surfaces], ivec2(f.pixel), 0);
        s.normal = decodeDirection(known.xy);
        s.roughness = known.z;
        s.metallic = known.w;
    }
    vec3 dx = dFdx(worldNormal), dy = dFdy(worldNormal);
    float variance = min(0.1 * (dot(dx, dx) + dot(dy, dy)), 0.18);
    s.roughness = filteredRoughness(s.roughness, variance);
    s.clearcoatRoughness = filteredRoughness(s.clearcoatRoughness, variance);

    vec2 visibility = vec2(1); // of the sky and of the sun
    vec3 face = vec3(0);
    if (has(BLENDED | TRANSMISSIVE)) {
        face = cross(dFdx(worldPosition), dFdy(worldPosition));
        if (cutAway(s, 1e-4)) {
            discard;
        }
        visibility.y = sunlight(f.position, f.normal, face, f.pixel);
    } else {
        visibility = texelFetch(images[view.visibility], ivec2(f.pixel), 0).xy;
    }
    vec3 radiance = s.baseColor;
    if (view.debug == DEBUG_LEVELS) {
        radiance = (0.5 + 0.45 * cos(1.2 * (objectAndLevel >> LEVEL_SHIFT) + vec3(2, 0, 4))) * (0.3 + 0.7 * abs(dot(f.normal, f.toEye)));
    } else if (view.debug != DEBUG_BASE_COLOR) {
        radiance = s.unlit ? s.baseColor + s.emissive : shade(f, s, face, visibility);
    }
    float alpha = has(BLENDED) ? clamp(s.alpha, 0, 1) : 1;
    // Within a half float, and a number: one that is not would stay in the history for good.
    color = vec4(mix(clamp(radiance, 0, 60000), vec3(0), isnan(radiance)) * alpha, alpha);
}
