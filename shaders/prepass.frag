#version 460
#extension GL_GOOGLE_include_directive : require
// Writes what screen-space passes need of the solid surfaces.
#include "fragment.glsl"
#include "camera.glsl"
#include "octahedral.glsl"

layout(location = 0) out vec4 surfaces; // normal, roughness, metal
layout(location = 1) out vec2 velocity; // in the picture's widths and heights, since the last frame

void main() {
    Surface s = surfaceOf(thisFragment());
    if (cutAway(s, 0)) {
        discard;
    }
    surfaces = vec4(encodeDirection(s.normal), s.roughness, s.metallic);
    velocity = (clipOf(gl_FragCoord.xy) - view.jitter - previousClip.xy / max(previousClip.z, 1e-9)) * vec2(0.5, -0.5);
}
