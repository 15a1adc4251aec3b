// The sun's shadow. A cascade is a cube in the sun's space: its center, and one over half its side.

const float SHADOW_FILTER = 1.75; // the filter's radius, in texels

const vec2 POISSON[12] = vec2[](
    vec2(-0.326, -0.406), vec2(-0.840, -0.074), vec2(-0.696, 0.457), vec2(-0.203, 0.621), vec2(0.962, -0.195), vec2(0.473, -0.480),
    vec2(0.519, 0.767), vec2(0.185, -0.893), vec2(0.507, 0.064), vec2(0.896, 0.412), vec2(-0.322, -0.933), vec2(-0.092, 0.098));

// cascadeAt returns the finest cascade that holds a point, or 4. Noise blends the borders.
uint cascadeAt(vec3 position, float noise) {
    vec3 p = view.toSun * position;
    for (uint i = 0; i < 4 && view.cascades[i].w > 0; i++) {
        if (largest(abs(p - view.cascades[i].xyz)) * view.cascades[i].w < 1 - 12 / view.shadowSize - 0.06 * noise) {
            return i;
        }
    }
    return 4;
}

float shadowTap(uint map, vec3 at) {
    return textureLod(nonuniformEXT(sampler2DShadow(images[map], samplers[view.shadowFilter])), at, 0);
}

// sunlight returns the share of the sun that reaches a point. The face is the
// normal of its triangle, of any length and either sign.
float sunlight(vec3 position, vec3 normal, vec3 face, vec2 pixel) {
    if (view.shadowSize == 0) {
        return 1;
    }
    float noise = pixelNoise(pixel);
    uint index = cascadeAt(position, noise);
    if (index == 4) {
        return 1;
    }
    vec4 cascade = view.cascades[index];
    float texel = 2 / view.shadowSize;
    vec3 p = (view.toSun * position - cascade.xyz) * cascade.w + view.toSun * normal * 0.8 * texel;
    // Each tap compares with the depth that the surface's own plane has there.
    face = view.toSun * face;
    vec2 slope = -face.xy * (face.z < 0 ? -1 : 1) / max(abs(face.z), 0.12 * length(face) + 1e-30);
    p.z += texel * (0.4 + 0.6 * (abs(slope.x) + abs(slope.y)));
    vec2 turn = vec2(cos(2 * PI * noise), sin(2 * PI * noise)) * SHADOW_FILTER * texel;
    uint resting = view.shadowMaps[0][index], restless = view.shadowMaps[1][index];
    float sum = 0;
    for (int i = 0; i < POISSON.length(); i++) {
        vec2 offset = mat2(turn, -turn.y, turn.x) * POISSON[i];
        vec3 tap = (p + vec3(offset, dot(offset, slope))) * vec3(0.5, -0.5, 0.5) + 0.5;
        float lit = shadowTap(resting, tap);
        sum += restless == NONE ? lit : min(lit, shadowTap(restless, tap));
    }
    return sum / POISSON.length();
}
