// What every pass over the pixels of a view begins with.
#include "records.glsl"
#include "camera.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

// thisPixel gives the invocation's pixel, and reports whether the view has it.
bool thisPixel(out ivec2 p) {
    p = ivec2(gl_GlobalInvocationID.xy);
    return all(lessThan(p, ivec2(view.size)));
}

ivec2 inside(ivec2 p) {
    return clamp(p, ivec2(0), ivec2(view.size) - 1);
}
