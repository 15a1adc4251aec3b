// A sky that is an image, in latitude and longitude: the panorama itself, and the
// levels of its light that resource.SkyLevels describes.

vec2 panoramaAt(vec3 direction) {
    vec3 d = view.environment.toSky * direction;
    return vec2(atan(d.z, d.x + 1e-20) / (2 * PI) + 0.5, atan(length(d.xz), d.y) / PI);
}

vec3 environmentTexel(uint image, vec2 at, float mip) {
    return textureLod(sampler2D(images[image], samplers[view.environment.filtering]), at, mip).rgb;
}

// environmentLevel returns the light in a lobe of roughness (level + 1) / 8.
vec3 environmentLevel(uint level, vec2 at) {
    uint halvings = min(level, 3), steps = 512 >> halvings;
    uint left = 1024 - 2 * steps + halvings + (steps + 1) * (level - halvings);
    return environmentTexel(view.environment.light, (vec2(left, 0) + 0.5 + clamp(at, 0, 1) * vec2(steps, steps / 2)) / vec2(1224, 257), 0);
}

vec3 environmentRadiance(vec3 direction, float roughness) {
    vec2 at = panoramaAt(direction);
    float level = clamp(roughness, 0, 1) * 8;
    vec3 light = environmentLevel(uint(min(level, 7)), at);
    if (level < 1) {
        // Below the first level, the panorama's own mips stand for the lobe.
        float texels = roughness * roughness / PI * textureSize(images[view.environment.backdrop], 0).x;
        light = mix(environmentTexel(view.environment.backdrop, at, log2(max(texels, 1))), light, level * level);
    } else if (level < 8) {
        light = mix(environmentLevel(uint(level) - 1, at), light, fract(level));
    }
    return light * view.environment.intensity;
}

vec3 environmentBackdrop(vec3 direction) {
    return environmentTexel(view.environment.backdrop, panoramaAt(direction), 0) * view.environment.intensity;
}
