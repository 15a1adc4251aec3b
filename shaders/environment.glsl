// A sky that is an image, in latitude and longitude.

vec3 environmentTexel(uint image, vec3 direction, float mip) {
    vec3 d = view.environment.toSky * direction;
    vec2 at = vec2(atan(d.z, d.x) / (2 * PI) + 0.5, acos(clamp(d.y, -1, 1)) / PI);
    return textureLod(sampler2D(images[image], samplers[view.environment.filtering]), at, mip).rgb * view.environment.intensity;
}

vec3 environmentRadiance(vec3 direction, float roughness) {
    return environmentTexel(view.environment.light, direction, roughness * (textureQueryLevels(images[view.environment.light]) - 1));
}

vec3 environmentBackdrop(vec3 direction) {
    return environmentTexel(view.environment.backdrop, direction, 0);
}
