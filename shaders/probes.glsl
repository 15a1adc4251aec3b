// Indirect light, from probes (Majercik and others, "Dynamic Diffuse Global Illumination with
// Ray-Traced Irradiance Fields", 2019). A probe is a tile in each of three atlases:
//
//   irradiance: over pi, with the share of it that is open sky
//   distances:  their mean and deviation, in spacings
//   places:     its offset in spacings, and 0 if it is buried or else 1
//
// The outer texels of a tile lie on the edges of the octahedral square, so it needs no border.

const int IRRADIANCE_SIDE = 7, DISTANCE_SIDE = 15, ATLAS_COLUMNS = 256;
const float PROBE_FADE = 2; // in spacings, at a window's sides

// probeTile returns the tile of a window's probe.
ivec2 probeTile(uint window, ivec3 cell) {
    ivec3 slots = view.probes.slots, slot = view.probes.windows[window].firstSlot + cell;
    slot -= slots * ivec3(greaterThanEqual(slot, slots));
    uint index = ((window * slots.z + slot.z) * slots.y + slot.y) * slots.x + slot.x;
    return ivec2(index % ATLAS_COLUMNS, index / ATLAS_COLUMNS);
}

// inTile returns where a direction lies in a tile, just short of where the filter would reach the next.
vec2 inTile(vec3 direction, int side) {
    return 0.5 + encodeDirection(direction) * (0.5 - 0.52 / side);
}

vec4 probeTexel(uint atlas, vec2 at) {
    return textureLod(sampler2D(images[atlas], samplers[view.smoothFilter]), at * view.probes.tileSize, 0);
}

// windowLight blends the eight probes around a point that can see it, for the normal and
// for a second direction. The room is how far the point is known to be free toward the eye.
mat2x4 windowLight(uint window, vec3 position, vec3 normal, vec3 toEye, float room, vec3 second) {
    float spacing = view.probes.windows[window].spacing;
    ivec3 last = view.probes.windows[window].count - 1;
    vec3 surface = (position - view.probes.windows[window].origin) / spacing;
    // Off its own surface, and toward the eye, which takes it out of a corner.
    vec3 lifted = surface + 0.15 * normal + min(0.4, 0.5 * room / spacing) * (toEye - 0.5 * dot(toEye, normal) * normal);
    ivec3 first = clamp(ivec3(floor(lifted)), ivec3(0), max(last - 1, 0));
    vec3 share = clamp(lifted - first, 0.002, 0.998);
    vec2 atNormal = inTile(normal, IRRADIANCE_SIDE), atSecond = inTile(second, IRRADIANCE_SIDE);
    mat2x4 sum = mat2x4(0);
    float weights = 0;
    for (int i = 0; i < 8; i++) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1, cell = min(first + corner, last);
        ivec2 tile = probeTile(window, cell);
        vec4 place = texelFetch(images[view.probes.places], tile, 0);
        if (place.w == 0) {
            continue;
        }
        vec3 probe = cell + place.xyz, near = mix(1 - share, share, vec3(corner));
        float facing = 0.5 + 0.5 * dot(normalize(probe - surface + 1e-4 * normal), normal);
        // Chebyshev's bound on the chance that nothing stands between the two, made
        // stricter until the corners of TestASealedRoomHasOnlyItsOwnLight stayed dark.
        vec2 free = probeTexel(view.probes.distances, tile + inTile(lifted - probe, DISTANCE_SIDE)).xy;
        float away = distance(lifted, probe), past = max(away - free.x + 0.75 * free.y, 0), variance = 0.25 * free.y * free.y + 1e-3 * away * away + 1e-4;
        float seen = variance / (variance + past * past), weight = seen * seen * seen * (facing * facing + 0.02);
        weight *= min(weight * 10, 1) * near.x * near.y * near.z;
        sum[0] += weight * probeTexel(view.probes.irradiance, tile + atNormal);
        sum[1] += weight * probeTexel(view.probes.irradiance, tile + atSecond);
        weights += weight;
    }
    return sum / max(weights, 1e-7); // what no probe sees is dark
}

// sharpened returns the exposed light in a lobe, given the probes' light around a direction:
// the sky's part of that gives way to the sky as the lobe sees it.
vec3 sharpened(vec4 light, vec3 around, vec3 peak, float roughness) {
    float open = light.a * view.exposure;
    return max(light.rgb - open * skyIrradiance(around), 0) + open * skyRadiance(peak, roughness);
}

// Indirect is the exposed light that arrives other than straight from a lamp or the sun.
struct Indirect {
    vec4 diffuse; // the irradiance over pi, and the share of open sky
    vec4 glossy;  // the radiance in the specular lobe, and the share of it that was traced
};

// indirectLight takes each point from the finest window that holds it, and outside them all from the sky.
Indirect indirectLight(vec3 position, vec3 normal, vec3 toEye, float room, float roughness) {
    vec3 peak = lobePeak(normal, toEye, roughness);
    mat2x4 sum = mat2x4(0);
    float left = 1;
    for (uint i = 0; i < view.probes.windowCount && left > 0; i++) {
        vec3 outside = max(view.probes.windows[i].low - position, position - view.probes.windows[i].high);
        float share = left * min(-largest(outside) / (PROBE_FADE * view.probes.windows[i].spacing), 1);
        if (share > 0) {
            sum += share * windowLight(i, position, normal, toEye, room, peak);
            left -= share;
        }
    }
    vec4 scale = vec4(vec3(view.probes.scale), 1), diffuse = sum[0] * scale;
    vec3 glossy = sharpened(sum[1] * scale, peak, peak, roughness);
    if (left > 0) {
        diffuse += left * vec4(skyIrradiance(normal) * view.exposure, 1);
        glossy += left * view.exposure * skyRadiance(peak, roughness);
    }
    return Indirect(diffuse, vec4(glossy, 0));
}
