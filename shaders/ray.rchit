#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_tracing : require
// Only says what was hit: rays.glsl shades it, as it does after a ray query.
#include "hit.glsl"

layout(location = 0) rayPayloadInEXT Hit payload;
hitAttributeEXT vec2 weights;

void main() {
    payload = Hit(gl_InstanceID, gl_PrimitiveID, weights);
}
