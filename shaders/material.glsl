// The material of the engine's own shaders. A project's material takes this file's place.
#include "gltf.glsl"

void describe(Fragment f, inout Surface s) {
    describeStock(f, s);
}
