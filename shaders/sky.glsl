// The light from all around: an image, or else a gradient from ground to zenith, and soft panels of
// light. Those two have a closed form when blurred, so they need no prefiltering.
#include "environment.glsl"

// skyGradient returns the gradient, from sharp at blur 0 to averaged over a
// cosine lobe at blur 1.
vec3 skyGradient(float height, float blur) {
    float width = mix(0.02, 1.3, blur);
    vec3 above = mix(view.sky.horizon, view.sky.zenith, mix(sqrt(max(height, 0)), 0.62 + 0.18 * height, blur));
    return mix(view.sky.ground, above, smoothstep(-width, width, height));
}

// skyRadiance returns the light that a lobe of the given roughness gathers
// around a direction. At roughness 1 that is the irradiance divided by pi.
vec3 skyRadiance(vec3 direction, float roughness) {
    if (view.environment.light != NONE) {
        return environmentRadiance(direction, roughness);
    }
    float alpha = roughness * roughness;
    vec3 sum = skyGradient(direction.y, min(2 * alpha, mix(0.7, 1, alpha)));
    // Panel and lobe are spherical Gaussians, whose widths add when convolved.
    // A cosine lobe has the sharpness 2.13 (Wang and others, 2009).
    float lobeWidth = min(2 * alpha * alpha, 1 / 2.13);
    for (int i = 0; i < view.panelCount; i++) {
        Panel p = view.sky.panels[i];
        float spread = 1 / (1 + p.sharpness * lobeWidth);
        sum += p.radiance * spread * exp(p.sharpness * spread * (dot(direction, p.direction) - 1));
    }
    return sum;
}

// skyIrradiance returns the irradiance on a surface, divided by pi.
vec3 skyIrradiance(vec3 normal) {
    return skyRadiance(normal, 1);
}

// lobePeak returns where a GGX lobe gathers its light, which leans toward the normal as it
// widens (Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering", 2014).
vec3 lobePeak(vec3 n, vec3 v, float roughness) {
    float alpha = roughness * roughness;
    return normalize(mix(n, reflect(-v, n), (1 - alpha) * (sqrt(1 - alpha) + alpha)));
}

// skyBackdrop returns what is seen behind the scene.
vec3 skyBackdrop(vec3 direction) {
    return view.environment.backdrop != NONE ? environmentBackdrop(direction) : skyGradient(direction.y, 0.5) * view.sky.backdrop;
}
