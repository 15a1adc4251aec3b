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
    float random = (id.x * 0xd1b54a32 + job.seed * 0xabc98388 + turn * 0x9e3779b9 >> 8) / 16777216.0;
    Seen seen = lightAlong(origin, rayDirection(job, id.x), RAY_BLUR, true, random);
    float distance = seen.distance == FAR ? MISSED : clamp(seen.distance / spacing, 1e-3, 1000) * (seen.back ? -1 : 1);
    vec4 ray = toHalves(vec4(clamp(seen.radiance / view.probes.scale, 0, 60000), distance));
    found.rays[id.y * PROBE_RAYS + id.x] = uvec3(packHalf2x16(ray.xy), packHalf2x16(ray.zw), packSnorm2x16(encodeDirection(seen.face)));
}
