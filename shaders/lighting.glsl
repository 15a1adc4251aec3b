// Lights a Surface with the BRDF of the glTF specification's appendix B.

const float PI = 3.14159265;

float largest(vec3 v) {
    return max(v.r, max(v.g, v.b));
}

// reflected returns the BRDF times the cosine, for light that comes from l.
vec3 reflected(Surface s, vec3 v, vec3 l) {
    float nl = dot(s.normal, l);
    if (nl <= 0) {
        return vec3(0);
    }
    vec3 h = (v + l) * inversesqrt(max(dot(v + l, v + l), 1e-12));
    float nv = max(dot(s.normal, v), 1e-4), nh = max(dot(s.normal, h), 0);
    float a2 = pow(s.roughness, 4);
    float d = max(1 - nh * nh, 0) + nh * nh * a2;
    float distribution = a2 / (PI * d * d);
    float visibility = 0.5 / (nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2));
    vec3 fresnel = mix(s.specular, vec3(1), pow(clamp(1 - dot(v, h), 0, 1), 5));
    return (s.diffuse * (1 - largest(fresnel)) / PI + fresnel * distribution * visibility) * nl;
}

// punctual returns what one light of KHR_lights_punctual adds.
vec3 punctual(Light light, Surface s, vec3 position, vec3 v) {
    if (light.kind == DIRECTIONAL) {
        return light.intensity * reflected(s, v, -light.direction);
    }
    vec3 l = light.position - position;
    float distance2 = max(dot(l, l), 1e-8);
    l *= inversesqrt(distance2);
    float reach = distance2 * light.inverseRange * light.inverseRange;
    float cone = clamp(dot(light.direction, -l) * light.coneScale + light.coneOffset, 0, 1);
    return light.intensity * (max(1 - reach * reach, 0) * cone * cone / distance2) * reflected(s, v, l);
}

// specularAlbedo returns the specular lobe's integral as a scale and a bias on
// its reflectance, by the fit in Karis, "Physically Based Shading on Mobile", 2014.
vec2 specularAlbedo(float roughness, float nv) {
    float smoothness = 1 - roughness;
    float edge = min(smoothness * smoothness, exp2(-9.28 * nv)) * smoothness + 0.0425 - 0.0275 * roughness;
    return vec2(1.04 - 0.572 * roughness - 1.04 * edge, 0.022 * roughness - 0.04 + 1.04 * edge);
}

// ambient returns what the sky adds. Light that bounces between microfacets is
// put back as in Fdez-Aguera, "A Multiple-Scattering Microfacet Model for
// Real-Time Image-based Lighting", 2019, so a white surface loses nothing.
vec3 ambient(Surface s, vec3 v) {
    vec2 albedo = specularAlbedo(s.roughness, clamp(dot(s.normal, v), 0, 1));
    vec3 once = max(s.specular * albedo.x + albedo.y, 0);
    float lost = 1 - albedo.x - albedo.y;
    vec3 average = mix(s.specular, vec3(1), 1.0 / 21);
    vec3 again = once * lost * average / (1 - lost * average);
    vec3 peak = normalize(mix(reflect(-v, s.normal), s.normal, 0.9 * pow(s.roughness, 4)));
    vec3 scattered = again + s.diffuse * (1 - largest(once + again));
    return (once * skyRadiance(peak, s.roughness) + scattered * skyRadiance(s.normal, 1)) * s.occlusion;
}

// shade returns the exposed radiance that leaves a surface toward the eye.
vec3 shade(Surface s, vec3 position) {
    if (s.unlit) {
        return s.diffuse + s.emissive;
    }
    vec3 v = normalize(view.eye.xyz - position * view.eye.w);
    vec3 sum = ambient(s, v);
    for (uint i = 0; i < view.lightCount; i++) {
        sum += punctual(view.lights.lights[i], s, position, v);
    }
    return sum * view.exposure + s.emissive;
}
