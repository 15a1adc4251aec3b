#version 460
#extension GL_GOOGLE_include_directive : require
#include "canvas.glsl"
// Six vertices cover one quad. What varies linearly is worked out here, since a
// software driver pays for every step of the fragment shader.

layout(location = 0) out vec4 color;
layout(location = 1) out vec2 uv;
layout(location = 2) out vec2 local; // from a box's centre, or a line's start
layout(location = 3) flat out vec4 shape;
layout(location = 4) flat out vec4 border;
layout(location = 5) flat out float softness;

vec4 premultiplied(uint packed) {
    vec4 c = unpackUnorm4x8(packed);
    return vec4(c.rgb * c.a, c.a);
}

void main() {
    Quad q = batch.quads[gl_VertexIndex / 6];
    int corner = gl_VertexIndex % 6;
    vec2 p = q.bounds.xy + q.bounds.zw * vec2(0x32 >> corner & 1, 0x2c >> corner & 1);
    gl_Position = vec4(vec2(2, -2) * (p / batch.targetSize - 0.5), 0, 1);

    local = p - q.shape.xy;
    color = mix(premultiplied(q.color), premultiplied(q.second), dot(local, q.blend));
    border = premultiplied(q.border);
    softness = max(2 * q.softness, 1);
    if (kind == LINE) {
        shape = vec4(q.shape.zw, 0, q.edge);
        return;
    }
    uv = batch.backdropScale.x > 0 ? p * batch.backdropScale : q.uv.xy + local / q.shape.zw * q.uv.zw;
    shape = vec4(q.shape.zw / 2, q.radius, q.edge);
    local -= shape.xy;
    if (kind == MASK) {
        // Blending sRGB values thins light strokes on a dark ground. This gives the weight back.
        softness = 0.55 * dot(unpackUnorm4x8(q.color).rgb, vec3(0.3, 0.6, 0.1));
    }
}
