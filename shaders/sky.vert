#version 460
// One triangle that covers the view, at the far end of the reversed depth.

layout(location = 0) out vec2 clip;

void main() {
    clip = vec2(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1);
    gl_Position = vec4(clip, 0, 1);
}
