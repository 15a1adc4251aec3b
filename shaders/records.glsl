// What the renderer puts in memory for shaders. render/records.go has the same
// structures, field for field, and says what they mean.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require

#define RECORD layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer

const uint ABSENT = 0, FLOAT32 = 1, UNORM16 = 2, UNORM8 = 3, OCT16 = 4;

struct Stream {
    uint start, encoding;
    vec4 offset, scale;
};

RECORD Primitive {
    Stream position, normal, tangent, color;
    Stream uvs[8];
};

const uint NO_TEXTURE = 0xffffffff;
const uint SECOND_UV = 1, DECODE_SRGB = 2;

struct Slot {
    uint image, filtering, flags;
    vec3 u, v;
};

const uint UNLIT = 1, SPECULAR_GLOSSINESS = 2;

RECORD Material {
    uint flags;
    uvec2 uvSets;
    vec4 baseColor;
    vec3 emissive, specular;
    float metallic, roughness, normalScale, occlusionStrength, alphaCutoff;
    Slot baseColorSlot, roughnessSlot, normalSlot, occlusionSlot, emissiveSlot;
};

struct Instance {
    uint transform, primitive, material;
};

const uint DIRECTIONAL = 0;

struct Light {
    uint kind;
    vec3 position, direction, intensity;
    float inverseRange, coneScale, coneOffset;
};

struct Panel {
    vec3 direction, radiance;
    float sharpness;
};

struct Sky {
    vec3 zenith, horizon, ground, backdrop;
    Panel panels[3];
};

RECORD Words { uint words[]; };
RECORD Transforms { mat3x4 transforms[]; }; // each column here is a row of the transform
RECORD Instances { Instance instances[]; };
RECORD Lights { Light lights[]; };

RECORD View {
    Words vertices;
    uvec2 records;
    Transforms transforms;
    Instances instances;
    Lights lights;
    uint lightCount;
    float exposure;
    mat4 worldToClip;
    vec4 eye;
    vec3 right, up, forward;
    Sky sky;
};

layout(push_constant) uniform Parameters { View view; };

// record returns the address of a primitive or a material.
uvec2 record(uint offset) {
    uint carry;
    uvec2 base = view.records;
    uint low = uaddCarry(base.x, offset, carry);
    return uvec2(low, base.y + carry);
}
