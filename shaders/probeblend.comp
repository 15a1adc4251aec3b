#version 460
#extension GL_GOOGLE_include_directive : require
// Blends a probe's new rays into its tiles, and moves it clear of surfaces: a work group for each job.
#include "records.glsl"
#include "octahedral.glsl"
#include "sky.glsl"
#include "probes.glsl"
#include "probejobs.glsl"

layout(local_size_x = 64) in;
layout(set = 1, binding = 4, rgba16f) uniform image2D irradiance;
layout(set = 1, binding = 5, rg16f) uniform image2D distances;
layout(set = 1, binding = 6, rgba16f) uniform image2D places;

// In spacings: the farthest that a probe lights a point, the room that it wants, and the most that it moves along an axis.
const float REACH = 2.5, CLEARANCE = 0.2, MOST_OFFSET = 0.45;
const int TEXELS = IRRADIANCE_SIDE * IRRADIANCE_SIDE;

shared vec4 paths[PROBE_RAYS];  // a direction, and a signed distance
shared vec4 lights[PROBE_RAYS]; // with 1 for the sky
shared vec3 faces[PROBE_RAYS];
shared vec2 brightness[TEXELS]; // new and old

vec3 texelDirection(ivec2 texel, int side) {
    return decodeDirection(2.0 * texel / (side - 1) - 1);
}

// settle returns the probe's next place. One that is among near back faces is buried, and tries to get out.
vec4 settle(vec4 place, float age) {
    vec4 front = vec4(0, 0, 0, MISSED), back = front;
    float backs = 0;
    for (uint i = 0; i < PROBE_RAYS; i++) {
        vec4 path = paths[i];
        if (path.w > 0) {
            front = path.w < front.w ? path : front;
        } else if (path.w > -REACH) {
            backs++;
            back = -path.w < back.w ? vec4(path.xyz, -path.w) : back;
        }
    }
    if (backs > PROBE_RAYS * (age > 0 ? 0.3 : 0.22)) { // two limits, so that a doubtful probe does not flicker
        vec3 beyond = place.xyz + back.xyz * (back.w + CLEARANCE / 2);
        return vec4(largest(abs(beyond)) <= MOST_OFFSET ? beyond : vec3(0), 0);
    }
    if (age < 3 && front.w < 0.7 * CLEARANCE) {
        place.xyz = clamp(place.xyz - front.xyz * (CLEARANCE - front.w), -MOST_OFFSET, MOST_OFFSET);
    }
    return vec4(place.xyz, 1);
}

// depthBehind returns how far behind the probe a surface with some normal lies, or zero if none is near.
float depthBehind(vec3 normal) {
    vec2 sum = vec2(0, 1e-9);
    for (uint i = 0; i < PROBE_RAYS; i++) {
        float behind = -dot(normal, paths[i].xyz), depth = behind * paths[i].w;
        float counts = smoothstep(0.8, 0.95, dot(normal, faces[i])) * clamp(4 * (1.5 - depth), 0, 1);
        sum += max(behind - 0.8, 0) * vec2(max(depth, 0) * counts, 1);
    }
    return sum.x / sum.y;
}

// gather returns the light on a normal. Where a wall with that normal lies behind the probe, it is the
// wall that will be lit, so each hit counts by the solid angle that it has from there. Otherwise a floor would
// get the light of a place half a spacing nearer to the lamp.
vec4 gather(vec3 normal) {
    vec3 shift = depthBehind(normal) * normal;
    vec4 sum = vec4(0), far = vec4(0);
    vec3 weights = vec3(1e-9); // of the two, and what the first comes to without a shift
    for (uint i = 0; i < PROBE_RAYS; i++) {
        float d = abs(paths[i].w);
        vec3 to = paths[i].xyz + shift / d;
        float slant = max(-dot(to, faces[i]) + 0.02, 0) / (0.02 - min(dot(paths[i].xyz, faces[i]), 0)), near = 1 / max(dot(to, to), 1e-4);
        float weight = min(max(dot(normal, to), 0) * slant * near * near, 4);
        float cosine = max(dot(normal, paths[i].xyz), 0), farness = cosine * min(d * d, 100);
        sum += weight * lights[i];
        far += farness * lights[i];
        weights += vec3(weight, farness, cosine);
    }
    // Where things have shrunk, what lies behind them shows.
    return (sum + max(weights.z - weights.x, 0) / weights.y * far) / max(weights.x, weights.z);
}

void main() {
    uint me = gl_LocalInvocationID.x;
    Job job = jobAt(gl_WorkGroupID.x);
    for (uint i = me; i < PROBE_RAYS; i += 64) {
        uvec3 bits = found.rays[gl_WorkGroupID.x * PROBE_RAYS + i];
        vec4 ray = vec4(unpackHalf2x16(bits.x), unpackHalf2x16(bits.y));
        paths[i] = vec4(rayDirection(job, i), ray.w);
        lights[i] = vec4(ray.rgb, ray.w > 2000);
        faces[i] = decodeDirection(unpackSnorm2x16(bits.z));
    }
    // A probe remembers its age in rounds, and the running means of its change and of the size of that.
    vec4 past = memory.memories[job.slot], place = imageLoad(places, job.tile);
    float age = past.x;
    barrier();

    place = settle(place, age);
    ivec2 texel = ivec2(me % IRRADIANCE_SIDE, me / IRRADIANCE_SIDE), at = job.tile * IRRADIANCE_SIDE + texel;
    vec4 now = vec4(0), before = vec4(0);
    if (me < TEXELS) {
        now = gather(texelDirection(texel, IRRADIANCE_SIDE));
        before = age > 0 ? imageLoad(irradiance, at) : now;
        brightness[me] = vec2(largest(now.rgb), largest(before.rgb));
    }
    barrier();

    // Noise goes both ways. A change that keeps its sign is the light's own.
    vec2 mean = vec2(0);
    for (int i = 0; i < TEXELS; i++) {
        mean += brightness[i] / TEXELS;
    }
    float change = (mean.x - mean.y) / max(mean.x + mean.y, 1e-9);
    past.yz = mix(past.yz, vec2(change, abs(change)), 0.2);
    float weight = max(1 / (age + 1), leastWeight);
    if (adapts) {
        weight = max(weight, 0.5 * smoothstep(0.7, 0.95, abs(past.y) / (past.z + 0.002)));
    }
    if (me == 0) {
        imageStore(places, job.tile, place);
        memory.memories[job.slot] = vec4(min(age + 1, 4096), past.yzw) * place.w;
    }
    if (me < TEXELS) {
        imageStore(irradiance, at, toHalves(mix(before, now, weight) * place.w));
    }

    for (uint t = me; t < DISTANCE_SIDE * DISTANCE_SIDE; t += 64) {
        texel = ivec2(t % DISTANCE_SIDE, t / DISTANCE_SIDE);
        at = job.tile * DISTANCE_SIDE + texel;
        vec3 direction = texelDirection(texel, DISTANCE_SIDE), sum = vec3(0, 0, 1e-20);
        // What lies beyond the cells around the probe would only blur what lies within.
        float reach = 1 / largest(abs(direction) / (1.05 - place.xyz * sign(direction)));
        for (uint i = 0; i < PROBE_RAYS && place.w != 0; i++) {
            vec4 path = paths[i];
            float near = max(dot(direction, path.xyz), 0), d = min(path.w < 0 ? -0.5 * path.w : path.w, reach);
            for (int squarings = 0; squarings < 6; squarings++) {
                near *= near;
            }
            sum += near * vec3(d, d * d, 1);
        }
        vec2 moments = sum.xy / sum.z;
        if (age > 0) {
            vec2 old = imageLoad(distances, at).xy;
            moments = mix(vec2(old.x, dot(old, old)), moments, weight);
        }
        imageStore(distances, at, toHalves(vec4(moments.x, sqrt(max(moments.y - moments.x * moments.x, 0)), 0, 0)));
    }
}
