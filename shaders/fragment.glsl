// What the fragment shaders of all mesh passes begin with: the material, and how to call it.
#include "records.glsl"
#define VARYING in
#include "varyings.glsl"

// The features of a material that a pipeline is specialised for.
const uint MASKED = 1, BLENDED = 2, LAYERED = 4, TRANSMISSIVE = 8;
layout(constant_id = 0) const uint features = 0;

bool has(uint feature) {
    return (features & feature) != 0;
}

#include "surface.glsl"
#include "material.glsl"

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

Surface surfaceOf(Fragment f) {
    Surface s = Surface(vec3(1), 1, false, vec3(0), f.normal, 0, 0.5, 1, 1.5, 1, vec3(1), 0, 0, f.normal, vec3(0), 0, 0, 0, vec3(0));
    describe(f, s);
    return s;
}

// cutAway reports whether a surface is a hole. A blended one is, below the given alpha.
bool cutAway(Surface s, float blendedCutoff) {
    return has(MASKED) && s.alpha < Material(record(materialOffset)).alphaCutoff || has(BLENDED) && s.alpha < blendedCutoff;
}
