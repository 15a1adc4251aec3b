#version 460
#extension GL_GOOGLE_include_directive : require
// The vertex shader of every pass. A driver drops what the pass does not read.
#include "records.glsl"
#include "vertex.glsl"
#define VARYING out
#include "varyings.glsl"

invariant gl_Position; // the forward pass draws at exactly the prepass's depth

void main() {
    Instance instance = Instances(view.instances).instances[gl_InstanceIndex];
    Primitive primitive = Primitive(record(instance.primitive));
    Objects objects = Objects(view.objects);
    uint object = instance.object & OBJECT_MASK, vertex = gl_VertexIndex;
    uvec4 starts = primitive.starts;
    Vertex v = fetchVertex(primitive, starts, instance.deformed, vertex);

    mat3x4 transform = objects.objects[object].transform;
    worldPosition = vec4(v.position, 1) * transform;
    gl_Position = view.worldToClip * vec4(worldPosition, 1);
    gl_PointSize = 1;
    mat3x4 earlier = transform;
    if (objects.objects[object].moved == view.frame) {
        earlier = objects.objects[object].previous;
    }
    previousClip = (view.previousToClip * vec4(vec4(v.previous, 1) * earlier, 1)).xyw;

    mat3 m = transpose(mat3(transform)), normals = normalMatrix(m);
    float handedness = dot(m[0], normals[0]) < 0 ? -1 : 1;
    worldNormal = starts.y == NONE ? vec3(0) : unitOrZero(normals * unpackDirection(v.normal).xyz) * handedness;
    worldTangent = vec4(0);
    if (starts.z != NONE) {
        vec4 tangent = unpackDirection(v.tangent);
        worldTangent = vec4(unitOrZero(m * tangent.xyz), tangent.w * handedness);
    }

    uvec2 uvSets = Material(record(instance.material)).uvSets;
    coordinates = fetchUV(primitive, uvSets.x, vertex).xyxy;
    if (uvSets.y != uvSets.x) {
        coordinates.zw = fetchUV(primitive, uvSets.y, vertex);
    }
    vertexColor = fetchColor(primitive, vertex);
    materialOffset = instance.material;
    objectAndLevel = instance.object;
}
