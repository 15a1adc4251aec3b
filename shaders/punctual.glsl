// punctual returns what a point or a spot of KHR_lights_punctual adds.
vec3 punctual(uint index, Lobes b, vec3 position) {
    Lights lights = Lights(view.lights);
    vec4 sphere = lights.lights[index].sphere;
    vec3 l = sphere.xyz - position;
    float distance2 = max(dot(l, l), 1e-8);
    if (distance2 >= sphere.w * sphere.w || !has(LAYERED | TRANSMISSIVE) && dot(l, b.n) <= 0) {
        return vec3(0);
    }
    vec4 intensity = lights.lights[index].intensity;
    float inverse = inversesqrt(distance2), spent = distance2 * intensity.w * intensity.w;
    l *= inverse;
    float fade = clamp(dot(lights.lights[index].cone, vec4(-l, 1)), 0, 1) * inverse;
    return fade > 0 ? intensity.rgb * (max(1 - spent * spent, 0) * fade * fade) * reflected(b, l) : vec3(0);
}
