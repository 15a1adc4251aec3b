#version 460
#extension GL_GOOGLE_include_directive : require
// Cuts a material's holes out of its shadow.
#include "fragment.glsl"

void main() {
    if (cutAway(surfaceOf(thisFragment()), 0.5)) {
        discard;
    }
}
