#version 460
#extension GL_GOOGLE_include_directive : require
// Traces the probes' rays: a row for each job.
#include "rays.glsl"
#include "probejobs.glsl"

const float RAY_BLUR = 0.35; // the roughness whose lobe is as wide as the rays are apart

void main() {
    uvec2 id = thisRay();
    if (id.y >= jobCount) {
        return;
    }
    Job job = jobAt(id.y);
    float spacing = view.probes.windows[job.window].spacing;
    vec3 offset = texelFetch(images[view.probes.places], job.tile, 0).xyz;
    vec3 origin = view.probes.windows[job.window].origin + (job.cell + offset) * spacing;
    float random = fract(0.7548777 * id.x + 0.5698403 * (job.slot & 1023) + 64 * turn[0].x);
    Seen seen = lightAlong(origin, rayDirection(id.x), RAY_BLUR, true, random);
    float distance = seen.distance == FAR ? MISSED : clamp(seen.distance / spacing, 1e-3, 1000) * (seen.back ? -1 : 1);
    vec4 ray = toHalves(vec4(clamp(seen.radiance / view.probes.scale, 0, 60000), distance));
    found.rays[id.y * PROBE_RAYS + id.x] = uvec3(packHalf2x16(ray.xy), packHalf2x16(ray.zw), packSnorm2x16(encodeDirection(seen.face)));
}
