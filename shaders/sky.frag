#version 460
#extension GL_GOOGLE_include_directive : require
#include "records.glsl"
#include "sky.glsl"

layout(location = 0) in vec2 clip;
layout(location = 0) out vec4 color;

void main() {
    vec3 ray = normalize(view.forward + clip.x * view.right + clip.y * view.up);
    color = vec4(skyGradient(ray.y, 0.5) * view.sky.backdrop * view.exposure, 1);
}
