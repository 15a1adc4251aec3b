#version 460
#extension GL_GOOGLE_include_directive : require
// Lists the lights of each cluster. A work group takes a tile: together it finds
// the lights that touch the tile, and each invocation then tests those against one
// slice. That is done twice, to count and to fill, so a list has no fixed length.
// A cluster for which the buffer has no room takes all lights: slow, and still right.
// A lamp with a shadow map is left out, since mappedLamps adds its light.
#include "records.glsl"
#include "camera.glsl"
#include "clusters.glsl"

layout(local_size_x = SLICES) in;
layout(push_constant) uniform Parameters { uint capacity; }; // of the buffer, in words

shared uint touching[SLICES]; // a bit for each light of a batch

vec3 toCamera(vec3 v) {
    return vec3(dot(v, normalize(view.right)), dot(v, normalize(view.up)), dot(v, view.forward));
}

bool touchesTile(Light light, vec2 low, vec2 high) {
    vec3 p = toCamera(light.sphere.xyz - view.origin);
    float spread = spreadAt(p.z);
    return p.z > -light.sphere.w * view.eye.w - 1e30 * (1 - view.eye.w)
        && all(greaterThan((p.xy - low * spread) * inversesqrt(1 + low * low * view.eye.w), vec2(-light.sphere.w)))
        && all(greaterThan((high * spread - p.xy) * inversesqrt(1 + high * high * view.eye.w), vec2(-light.sphere.w)));
}

bool touchesBox(Light light, vec3 center, vec3 extent) {
    vec3 to = center - toCamera(light.sphere.xyz - view.origin), gap = max(abs(to) - extent, 0);
    if (dot(gap, gap) > light.sphere.w * light.sphere.w) {
        return false;
    }
    float scale = length(light.cone.xyz);
    if (scale == 0) {
        return true;
    }
    // The distance from the box's sphere to a spot's cone.
    float cosine = -light.cone.w / scale, along = dot(to, toCamera(light.cone.xyz / scale));
    return cosine * sqrt(max(dot(to, to) - along * along, 0)) - along * sqrt(max(1 - cosine * cosine, 0)) <= length(extent);
}

void main() {
    WritableWords clusters = WritableWords(view.clusters);
    Lights lights = Lights(view.lights);
    uint slice = gl_LocalInvocationID.x;
    vec2 corner = vec2(gl_WorkGroupID.xy * TILE), sides = vec2(length(view.right), length(view.up));
    // A pixel of margin covers the jitter.
    vec2 low = clipOf(corner + vec2(-1, TILE + 1)) * sides, high = clipOf(corner + vec2(TILE + 1, -1)) * sides;
    vec2 depths = exp2((vec2(slice, slice + 1) - view.slicing.y) / view.slicing.x);
    if (slice == 0) {
        depths.x = min(distanceAt(1), depths.x);
    }
    vec2 spreads = vec2(spreadAt(depths.x), spreadAt(depths.y));
    vec3 least = vec3(min(low * spreads.x, low * spreads.y), depths.x), most = vec3(max(high * spreads.x, high * spreads.y), depths.y);

    uint first = NONE, count = 0;
    for (int sweep = 0; sweep < 2; sweep++) {
        uint found = 0;
        for (uint batch = view.directionalCount; batch < view.lightCount; batch += 32 * SLICES) {
            uint bits = 0, from = batch + 32 * slice;
            for (uint i = from; i < min(from + 32, view.lightCount); i++) {
                bits |= uint(touchesTile(lights.lights[i], low, high) && (lampMapOf(i) == NONE || view.debug == DEBUG_LIGHTS)) << (i - from);
            }
            barrier();
            touching[slice] = bits;
            barrier();
            for (uint w = 0; w < min(SLICES, (view.lightCount - batch + 31) / 32); w++) {
                for (bits = touching[w]; bits != 0; bits &= bits - 1) {
                    uint index = batch + 32 * w + findLSB(bits);
                    if (touchesBox(lights.lights[index], (least + most) / 2, (most - least) / 2)) {
                        if (first != NONE) {
                            clusters.words[first + found] = index;
                        }
                        found++;
                    }
                }
            }
        }
        if (sweep == 0 && (count = found) > 0) {
            first = clusterWord(uvec2(0, view.tiles.y), 0) + atomicAdd(clusters.words[0], count);
            if (first + count > capacity) {
                first = NONE;
                count = view.lightCount - view.directionalCount;
            }
        }
    }
    uint at = clusterWord(gl_WorkGroupID.xy, slice);
    clusters.words[at] = count == 0 ? 0 : first;
    clusters.words[at + 1] = count;
}
