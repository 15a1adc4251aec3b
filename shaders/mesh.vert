#version 460
#extension GL_GOOGLE_include_directive : require
#include "records.glsl"
#include "vertex.glsl"
#define VARYING out
#include "varyings.glsl"

vec3 unitOrZero(vec3 v) {
    float largest = max(abs(v.x), max(abs(v.y), abs(v.z)));
    return largest > 0 ? normalize(v / largest) : v;
}

void main() {
    Instance instance = view.instances.instances[gl_InstanceIndex];
    Primitive primitive = Primitive(record(instance.primitive));
    uvec2 uvSets = Material(record(instance.material)).uvSets;
    mat4x3 toWorld = transpose(view.transforms.transforms[instance.transform]);
    uint vertex = gl_VertexIndex;

    worldPosition = toWorld * vec4(fetch(primitive.position, vertex, 3).xyz, 1);
    gl_Position = view.worldToClip * vec4(worldPosition, 1);
    gl_PointSize = 1;

    // The cofactors are the inverse transpose times the determinant.
    mat3 m = mat3(toWorld);
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float handedness = dot(m[0], cofactors[0]) < 0 ? -1 : 1;
    worldNormal = unitOrZero(cofactors * fetchDirection(primitive.normal, vertex).xyz) * handedness;
    vec4 tangent = fetchDirection(primitive.tangent, vertex);
    worldTangent = vec4(unitOrZero(m * tangent.xyz), tangent.w * handedness);

    coordinates = vec4(fetch(primitive.uvs[uvSets.x], vertex, 2).xy, fetch(primitive.uvs[uvSets.y], vertex, 2).xy);
    vertexColor = fetch(primitive.color, vertex, 4);
    materialOffset = instance.material;
}
