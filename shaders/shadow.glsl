// Shadow maps. A cascade of the sun's is a cube in the sun's space: its center, and one over half its side.
// A lamp's is the faces of a cube, in a column for each axis with the positive one on top, or one face for a spot.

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

// filtered returns the lit share of a disc of some radius around p, in one map or two. Each tap compares with the
// depth that a plane of some slope has there. Scale and middle take such a point to the maps' coordinates.
float filtered(uvec2 maps, vec3 p, vec2 slope, float radius, vec3 scale, vec3 middle, float noise) {
    vec2 turn = vec2(cos(2 * PI * noise), sin(2 * PI * noise)) * radius;
    float sum = 0;
    for (int i = 0; i < POISSON.length(); i++) {
        vec2 offset = mat2(turn, -turn.y, turn.x) * POISSON[i];
        vec3 tap = (p + vec3(offset, dot(offset, slope))) * scale + middle;
        float lit = shadowTap(maps.x, tap);
        sum += maps.y == NONE ? lit : min(lit, shadowTap(maps.y, tap));
    }
    return sum / POISSON.length();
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
    face = view.toSun * face;
    vec2 slope = -face.xy * (face.z < 0 ? -1 : 1) / max(abs(face.z), 0.12 * length(face) + 1e-30);
    p.z += texel * (0.4 + 0.6 * (abs(slope.x) + abs(slope.y)));
    uvec2 maps = uvec2(view.shadowMaps[0][index], view.shadowMaps[1][index]);
    return filtered(maps, p, slope, SHADOW_FILTER * texel, vec3(0.5, -0.5, 0.5), vec3(0.5), noise);
}

// lamplight returns the share of a lamp's light that its map lets reach a point. The face is as for
// sunlight. What the camera draws may lie a margin off what the lamp saw, at another level of detail.
float lamplight(uint place, vec3 position, vec3 normal, vec3 face, float margin, float noise) {
    LampMap map = LampMaps(view.lampMaps).maps[place];
    face *= inversesqrt(max(dot(face, face), 1e-37)) * (dot(face, normal) < 0 ? -1 : 1);
    vec3 p = (position - map.origin.xyz) * map.axes, n = face * map.axes;
    vec3 toward = -p * inversesqrt(max(dot(p, p), 1e-30));
    float texel = 2 / map.size, cosine = dot(n, toward);
    // Taps in the surface's own plane would reach under a wall where the light grazes the floor. So
    // their plane is turned halfway to the lamp, and lifted until they and their texels clear the surface.
    float tilt = sqrt(max(1 - cosine * cosine, 0)) / (1 + abs(cosine));
    p += n * (largest(abs(p)) * texel / map.zoom * (0.4 + (SHADOW_FILTER + 0.75) * tilt) + margin);
    n = (cosine < 0 ? -n : n) + toward;

    vec3 away = abs(p);
    uint axis = map.faces == 1 || away.x == largest(away) ? 0 : away.y >= away.z ? 1 : 2;
    p = axis == 0 ? p.zyx : axis == 1 ? p.xzy : p.yxz;
    n = axis == 0 ? n.zyx : axis == 1 ? n.xzy : n.yxz;
    bool negative = p.z < 0;
    if (abs(p.z) <= map.origin.w || map.faces == 1 && max(abs(p.x), abs(p.y)) * map.zoom > p.z * (1 - 3 * texel)) {
        return 1;
    }
    vec3 flip = negative ? vec3(-1, 1, -1) : vec3(1);
    p *= flip;
    n *= flip;
    // Depth is the near plane's distance over the point's, which is linear over a plane.
    vec2 slope = n.xy * map.origin.w / (map.zoom * min(dot(n, p), -1e-20));
    p = vec3(p.xy * map.zoom, map.origin.w) / p.z;
    p.z += 0.6 * texel * (abs(slope.x) + abs(slope.y)) + 1.0 / 65535;
    vec2 tile = map.faces == 1 ? vec2(2.0 / 3, 1) : vec2(1.0 / 3, 0.5);
    vec3 scale = vec3(tile * vec2(0.5, -0.5), 1), middle = vec3(tile * (vec2(axis, negative) + 0.5), 0);
    return 1 - map.strength * (1 - filtered(uvec2(map.image, NONE), p, slope, SHADOW_FILTER * texel, scale, middle, noise));
}

// A solid pixel has four bits of each map's lamplight, in a quad of view.lampShares.
uint sharesAt(vec2 pixel) {
    return uint(pixel.y) * uint(view.size.x) + uint(pixel.x);
}

uvec4 packShares(vec3 position, vec3 normal, vec3 face, float margin, float noise) {
    uvec4 shares = uvec4(0);
    for (uint i = 0; i < view.lampMapCount; i++) {
        vec4 sphere = LampMaps(view.lampMaps).maps[i].sphere;
        if (distance(sphere.xyz, position) < sphere.w) {
            shares[i / 8] |= uint(15 * lamplight(i, position, normal, face, margin, noise) + 0.95 - 0.9 * noise) << 4 * (i % 8);
        }
    }
    return shares;
}

// takeShare removes the first share that is not zero, and gives its map's place.
float takeShare(inout uvec4 shares, out uint place) {
    uint word = shares.x != 0 ? 0 : shares.y != 0 ? 1 : shares.z != 0 ? 2 : 3, shift = findLSB(shares[word]) & ~3, bits = shares[word] >> shift & 15;
    shares[word] ^= bits << shift;
    place = 8 * word + shift / 4;
    return bits / 15.0;
}
