// From a Hit to its Surface, by the stock material.
#include "hit.glsl"
#include "vertex.glsl"

// What the material reads beside its Fragment, of the hit that was last looked at.
#define TRACED
uint materialOffset;
vec3 worldNormal;
float hitFootprint; // the ray's width in texture coordinates

#include "describe.glsl"

// A Corners is the triangle of a hit.
struct Corners {
    Instance instance;
    uvec3 vertices;
    vec3 weights;
};

Corners cornersOf(Hit hit) {
    Corners c;
    c.instance = Instances(view.traced).instances[hit.part];
    Primitive primitive = Primitive(record(c.instance.primitive));
    uvec3 at = primitive.levels[c.instance.object >> LEVEL_SHIFT].first + 3 * hit.triangle + uvec3(0, 1, 2);
    uint narrow = primitive.vertices < 65536 ? 1 : 0;
    Words indices = Words(view.indices);
    c.vertices = uvec3(indices.words[at.x >> narrow], indices.words[at.y >> narrow], indices.words[at.z >> narrow]);
    if (narrow != 0) {
        c.vertices = c.vertices >> 16 * (at & 1) & 0xffff;
    }
    c.weights = vec3(1 - hit.weights.x - hit.weights.y, hit.weights);
    return c;
}

// paint fills in a fragment's colour and coordinates, and returns twice the triangle's area in the first of those.
float paint(Corners c, inout Fragment f) {
    Primitive primitive = Primitive(record(c.instance.primitive));
    materialOffset = c.instance.material;
    uvec2 sets = Material(record(materialOffset)).uvSets;
    mat3x2 uvs = mat3x2(fetchUV(primitive, sets.x, c.vertices.x), fetchUV(primitive, sets.x, c.vertices.y), fetchUV(primitive, sets.x, c.vertices.z));
    f.uv2 = f.uv = uvs * c.weights;
    if (sets.y != sets.x) {
        f.uv2 = mat3x2(fetchUV(primitive, sets.y, c.vertices.x), fetchUV(primitive, sets.y, c.vertices.y), fetchUV(primitive, sets.y, c.vertices.z)) * c.weights;
    }
    f.color = mat3x4(fetchColor(primitive, c.vertices.x), fetchColor(primitive, c.vertices.y), fetchColor(primitive, c.vertices.z)) * c.weights;
    return abs(determinant(mat2(uvs[1] - uvs[0], uvs[2] - uvs[0])));
}

// isHole reports whether a hit lies where a masked or blended material is cut away.
bool isHole(Hit hit) {
    Fragment f;
    paint(cornersOf(hit), f);
    hitFootprint = 0;
    Material m = Material(record(materialOffset));
    return stockColor(m, f).a < m.alphaCutoff;
}
