// Fetches and decodes the streams of a cooked mesh from the vertex arena.
#include "octahedral.glsl"

uint word(uint index) {
    return Words(view.vertices).words[index];
}

vec3 floats3(uint index) {
    return uintBitsToFloat(uvec3(word(index), word(index + 1), word(index + 2)));
}

vec4 unorms4(uint index) {
    return vec4(unpackUnorm2x16(word(index)), unpackUnorm2x16(word(index + 1)));
}

// quad returns four words from a multiple of four on.
uvec4 quad(uint index) {
    return Quads(view.vertices).quads[index / 4];
}

vec3 fetchPosition(Primitive p, uvec4 starts, uint vertex) {
    return p.offset.xyz + p.scale.xyz * (starts.w == FLOAT32 ? floats3(starts.x + 3 * vertex) : unorms4(starts.x + 2 * vertex).xyz);
}

vec2 fetchUV(Primitive p, uint set, uint vertex) {
    uvec2 place = p.uvs[set].place.xy;
    if (place.y == ABSENT) {
        return vec2(0);
    }
    uint at = place.x + 2 * vertex;
    vec2 stored = place.y == FLOAT32 ? uintBitsToFloat(uvec2(word(at), word(at + 1))) : unpackUnorm2x16(word(place.x + vertex));
    return p.uvs[set].offset.xy + p.uvs[set].scale.xy * stored;
}

vec4 fetchColor(Primitive p, uint vertex) {
    uvec2 place = p.color.place.xy;
    if (place.y == ABSENT) {
        return vec4(1);
    }
    vec4 stored = place.y == FLOAT32 ? uintBitsToFloat(quad(place.x + 4 * vertex))
                : place.y == UNORM16 ? unorms4(place.x + 2 * vertex) : unpackUnorm4x8(word(place.x + vertex));
    return p.color.offset + p.color.scale * stored;
}

// unpackDirection returns a unit vector with its handedness.
vec4 unpackDirection(uint bits) {
    return vec4(decodeDirection(unpackSnorm2x16(bits)), (bits & 1) == 0 ? 1 : -1);
}

// A Vertex is in the mesh's space, after any deformation. Its directions are packed.
struct Vertex {
    vec3 position, previous;
    uint normal, tangent;
};

Vertex fetchVertex(Primitive p, uvec4 starts, uint deformed, uint vertex) {
    if (deformed == NONE) {
        vec3 position = fetchPosition(p, starts, vertex);
        return Vertex(position, position, starts.y == NONE ? 0 : word(starts.y + vertex), starts.z == NONE ? 0 : word(starts.z + vertex));
    }
    uint at = deformed + DEFORMED_HEADER + DEFORMED_VERTEX * vertex;
    uvec4 now = quad(at), before = quad(at + 4);
    return Vertex(uintBitsToFloat(now.xyz), uintBitsToFloat(word(deformed + 7) == view.frame ? before.xyz : now.xyz), now.w, before.w);
}

vec3 unitOrZero(vec3 v) {
    float size = largest(abs(v));
    return size > 0 ? normalize(v / size) : v;
}

// normalMatrix returns the inverse transpose of m times its determinant.
mat3 normalMatrix(mat3 m) {
    return mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
}
