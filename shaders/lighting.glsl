// Gathers the light that falls on a Surface.
#include "punctual.glsl"
#include "probes.glsl"

// indirectAt returns the indirect light at a fragment. For a solid one, indirect.comp has found it.
Indirect indirectAt(Fragment f, Surface s) {
    if (view.diffuse == NONE) {
        return Indirect(vec4(skyIrradiance(s.normal) * view.exposure, 1), vec4(skyRadiance(lobePeak(s.normal, f.toEye, s.roughness), s.roughness) * view.exposure, 0));
    }
    if (has(BLENDED | TRANSMISSIVE)) {
        return indirectLight(f.position, s.normal, f.toEye, distance(f.position, view.origin), s.roughness);
    }
    return Indirect(texelFetch(images[view.diffuse], ivec2(f.pixel), 0), texelFetch(images[view.glossy], ivec2(f.pixel), 0));
}

// ambient returns the exposed radiance that indirect light adds, of which a share is open to the point.
vec3 ambient(Lobes b, Surface s, Indirect light, float open) {
    // Light comes back off neighbours of the same colour (Jimenez and others, "Practical
    // Realtime Strategies for Accurate Indirect Occlusion", 2016).
    vec3 albedo = min(b.diffuse + b.specularAlbedo, 1);
    vec3 lit = clamp(((open * (2.0404 * albedo - 0.3324) - 4.7951 * albedo + 0.6417) * open + 2.7552 * albedo + 0.6903) * open, open, 1);
    lit = min(lit, s.occlusion);
    open = min(open, s.occlusion);
    float glossy = clamp(pow(b.nv + open, exp2(-16 * s.roughness * s.roughness - 1)) - 1 + open, 0, 1);
    vec3 sum = (b.diffuse + b.sheenAlbedo) * light.diffuse.rgb * lit + b.specularAlbedo * light.glossy.rgb * mix(glossy, 1, light.glossy.a);
    if (has(LAYERED) && b.coat > 0) {
        sum += b.coatAlbedo * sharpened(light.diffuse, b.n, lobePeak(b.coatNormal, b.v, s.clearcoatRoughness), s.clearcoatRoughness) * glossy;
    }
    return sum;
}

// seenThrough returns the exposed radiance behind a surface: the solid scene,
// where the refracted ray leaves the volume, blurred by the roughness.
vec3 seenThrough(Fragment f, Surface s) {
    vec3 scale = vec3(1);
    if (s.thickness > 0) {
        mat3 m = transpose(mat3(THIS_OBJECT.transform));
        scale = vec3(length(m[0]), length(m[1]), length(m[2]));
    }
    float inside = s.thickness * (scale.x + scale.y + scale.z) / 3;
    vec4 clip = view.worldToClip * vec4(f.position + refract(-f.toEye, s.normal, 1 / max(s.ior, 1)) * inside, 1);
    float blur = s.roughness * s.roughness * clamp(2 * s.ior - 2, 0, 1) * 0.25 * view.size.y; // in pixels
    vec2 at = clip.xy / max(clip.w, 1e-9) * vec2(0.5, -0.5) + 0.5;
    // Four taps hide the squares of a coarse mip.
    vec3 sum = vec3(0);
    for (int i = 0; i < 4; i++) {
        float angle = PI / 2 * (i + pixelNoise(f.pixel));
        vec2 offset = vec2(cos(angle), sin(angle)) * 0.4 * blur / view.size;
        sum += textureLod(sampler2D(images[view.behind], samplers[view.smoothFilter]), at + offset, log2(max(0.7 * blur, 1))).rgb;
    }
    return sum / 4 * exp(-s.absorption * inside);
}

// mappedLamps returns the light of the lamps that have shadow maps. For a solid surface, visibility.comp
// has found their shares, and one that does not reach it costs nothing.
vec3 mappedLamps(Fragment f, Lobes b, vec3 face, float away) {
    LampMaps lamps = LampMaps(view.lampMaps);
    vec3 sum = vec3(0);
    if (has(BLENDED | TRANSMISSIVE)) {
        for (uint i = 0; i < view.lampMapCount; i++) {
            vec3 light = lamps.maps[i].sphere.w > 0 ? punctual(lamps.maps[i].light, b, f.position) : vec3(0);
            sum += largest(light) > 0 ? light * lamplight(i, f.position, f.normal, face, pixelAt(away) / 2, pixelNoise(f.pixel)) : light;
        }
        return sum;
    }
    for (uvec4 shares = Quads(view.lampShares).quads[sharesAt(f.pixel)]; shares != uvec4(0);) {
        uint place;
        float share = takeShare(shares, place);
        sum += share * punctual(lamps.maps[place].light, b, f.position);
    }
    return sum;
}

// shade returns the exposed radiance that leaves a surface toward the eye, given
// how much of the sky and of the sun it sees. One that is not solid gives its face.
vec3 shade(Fragment f, Surface s, vec3 face, vec2 visibility) {
    Lobes b = lobesOf(s, f.toEye);
    vec3 sum = vec3(0);
    for (uint i = 0; i < view.directionalCount; i++) {
        Light light = Lights(view.lights).lights[i];
        sum += light.intensity.rgb * reflected(b, light.sphere.xyz) * (i == 0 ? visibility.y : 1);
    }
    float away = dot(f.position - view.origin, view.forward);
    uvec2 list = lightsAt(f.pixel, away);
    if (list.x == NONE) {
        for (uint i = view.directionalCount; i < view.lightCount; i++) {
            sum += lampMapOf(i) == NONE ? punctual(i, b, f.position) : vec3(0);
        }
    } else {
        for (uint i = 0; i < list.y; i++) {
            sum += punctual(Words(view.clusters).words[list.x + i], b, f.position);
        }
    }
    if (view.lampMapCount > 0) {
        sum += mappedLamps(f, b, face, away);
    }
    sum = sum * view.exposure + ambient(b, s, indirectAt(f, s), visibility.x) + s.emissive * (1 - b.coatAlbedo);
    if (has(TRANSMISSIVE)) {
        sum += b.transmitted * seenThrough(f, s);
    }
    return sum;
}
