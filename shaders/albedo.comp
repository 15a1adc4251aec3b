#version 460
#extension GL_GOOGLE_include_directive : require
// Integrates the lobes over all light: the factors of GGX's reflectance head on
// and at a graze, and the albedo of sheen.
#include "records.glsl"
#include "microfacet.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(set = 1, binding = 4, rgba16f) uniform writeonly image2D table;

void main() {
    const uint samples = 512;
    vec2 at = vec2(gl_GlobalInvocationID.xy) / (ALBEDO_SIDE - 1);
    float nv = max(at.x * at.x, 1e-3), alpha = max(at.y * at.y, 1e-3), a2 = alpha * alpha;
    vec3 v = vec3(sqrt(1 - nv * nv), 0, nv), stretched = normalize(vec3(v.xy * alpha, v.z)), sum = vec3(0);
    for (uint i = 0; i < samples; i++) {
        float u = (i + 0.5) / samples, angle = 2 * PI * fract(i * 0.618034);
        vec2 around = vec2(cos(angle), sin(angle));
        // A visible normal (Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023).
        float z = (1 - u) * (1 + stretched.z) - stretched.z;
        vec3 h = vec3(around * sqrt(max(1 - z * z, 0)), z) + stretched;
        h = normalize(vec3(h.xy * alpha, h.z));
        float nl = reflect(-v, h).z;
        if (nl > 0) {
            float weight = 2 * nl / ggxHiding(a2, nl, nv) * (nv + sqrt(nv * nv * (1 - a2) + a2)), rise = schlick(dot(v, h));
            sum.xy += weight * vec2(1 - rise, rise);
        }
        vec3 l = vec3(around * sqrt(1 - u * u), u);
        sum.z += 2 * PI * u * charlie(at.y, u, nv, normalize(v + l).z);
    }
    imageStore(table, ivec2(gl_GlobalInvocationID.xy), vec4(min(sum / samples, 1), 1));
}
