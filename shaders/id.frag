#version 460
#extension GL_GOOGLE_include_directive : require
// Writes which object a pixel shows, and whether that is selected.
#include "fragment.glsl"

layout(location = 0) out uvec2 id;

void main() {
    if (has(MASKED | BLENDED) && cutAway(surfaceOf(thisFragment()), 0.02)) {
        discard;
    }
    id = uvec2(THIS_OBJECT.id, THIS_OBJECT.flags & SELECTED);
}
