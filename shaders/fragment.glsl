// What the fragment shaders of all mesh passes begin with: the material, and how to call it.
#include "records.glsl"
#define VARYING in
#include "varyings.glsl"
#include "describe.glsl"

#define THIS_OBJECT Objects(view.objects).objects[objectAndLevel & OBJECT_MASK]

Fragment thisFragment() {
    Fragment f;
    f.position = worldPosition;
    f.toEye = normalize(view.eye.xyz - worldPosition * view.eye.w);
    f.front = gl_FrontFacing;
    f.normal = worldNormal == vec3(0) ? f.toEye : normalize(f.front ? worldNormal : -worldNormal);
    f.tangent = worldTangent;
    f.color = vertexColor;
    f.values = THIS_OBJECT.values;
    f.uv = coordinates.xy;
    f.uv2 = coordinates.zw;
    f.pixel = gl_FragCoord.xy;
    f.time = view.time;
    f.age = view.time - THIS_OBJECT.born;
    f.id = THIS_OBJECT.id;
    f.parameters = record(materialOffset + MATERIAL_BYTES);
    return f;
}

// cutAway reports whether a surface is a hole. A blended one is, below the given alpha.
bool cutAway(Surface s, float blendedCutoff) {
    return has(MASKED) && s.alpha < Material(record(materialOffset)).alphaCutoff || has(BLENDED) && s.alpha < blendedCutoff;
}
