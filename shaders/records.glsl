// What the renderer puts in memory for shaders. render/records.go has the same
// structures, field for field, and says what they mean.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require

#define WRITABLE layout(buffer_reference, scalar, buffer_reference_align = 16) buffer
#define RECORD layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer

const float PI = 3.14159265;
const uint NONE = 0xffffffff;

layout(set = 0, binding = 0) uniform texture2D images[];
layout(set = 0, binding = 1) uniform sampler samplers[];

const uint ABSENT = 0, FLOAT32 = 1, UNORM16 = 2, UNORM8 = 3, OCT16 = 4;

struct Stream {
    vec4 offset, scale;
    uvec4 place; // its first word and its encoding
};

struct Level {
    uint first, count;
    float error;
};

RECORD Primitive {
    uvec4 starts; // the first words of the positions, normals and tangents, and the positions' encoding
    vec4 offset, scale;
    Stream color;
    Stream uvs[8];
    vec3 center;
    uint top;
    vec3 extent;
    uint levelCount;
    uint vertices, influences, influenceSets;
    Level levels[9];
};

// A Texture is a material's parameter that the engine fills in.
struct Texture {
    uint image, filtering;
};

struct Slot {
    Texture map;
    uvec2 unused;
    vec4 u, v; // the rows of the coordinates' transform; u.w is 1 for the second set
};

const uint UNLIT = 1, SPECULAR_GLOSSINESS = 2, DOUBLE_SIDED = 4;

const uint BASE_COLOR_SLOT = 0, FINISH_SLOT = 1, NORMAL_SLOT = 2, OCCLUSION_SLOT = 3, EMISSIVE_SLOT = 4,
           CLEARCOAT_SLOT = 5, CLEARCOAT_ROUGHNESS_SLOT = 6, CLEARCOAT_NORMAL_SLOT = 7, SHEEN_COLOR_SLOT = 8, SHEEN_ROUGHNESS_SLOT = 9,
           SPECULAR_SLOT = 10, SPECULAR_COLOR_SLOT = 11, TRANSMISSION_SLOT = 12, THICKNESS_SLOT = 13, SLOTS = 14;

RECORD Material {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    uint flags, filled; // filled has a bit for each slot with a texture
    uvec2 uvSets;
    float metallic, roughness, ior, specular;
    vec3 specularColor;
    float normalScale;
    float occlusionStrength, clearcoat, clearcoatRoughness, clearcoatNormalScale;
    vec3 sheenColor;
    float sheenRoughness;
    vec3 absorption;
    float transmission;
    vec4 thickness; // only x
    Slot slots[SLOTS];
};
const uint MATERIAL_BYTES = 9 * 16 + SLOTS * 48; // a project's parameters follow

const uint SELECTED = 1, NO_SHADOW = 2, RESTLESS = 4;

struct Object {
    mat3x4 transform, previous; // each column here is a row of the transform
    vec4 values;
    uint id, flags, moved;
    float born;
};

// An Instance is what culling leaves for one instance of an indirect command.
struct Instance {
    uint object; // with the level of detail above LEVEL_SHIFT
    uint primitive, material, deformed;
};
const uint LEVEL_SHIFT = 28, OBJECT_MASK = (1 << LEVEL_SHIFT) - 1;

// A deformed primitive is, in the vertex arena, a header and then its vertices.
// The header is its box's center, how far it is stretched, the box's extent and the frame.
// A vertex is its position, normal, earlier position and tangent.
const uint DEFORMED_HEADER = 8, DEFORMED_VERTEX = 8;

struct Light {
    vec4 sphere;    // its position and its reach; of a directional light, the direction toward it
    vec4 intensity; // with one over its range, whose sign bit is set if it casts no shadow
    vec4 cone;      // the fade is dot(cone, vec4(direction from the light, 1))
};

const uint LAMP_MAPS = 32;

struct LampMap {
    vec4 sphere, origin; // the origin with the near plane's distance
    mat3 axes;
    float zoom, size, strength;
    uint image, faces, light, unused;
};

struct Panel {
    vec3 direction, radiance;
    float sharpness;
};

struct Sky {
    vec3 zenith, horizon, ground, backdrop;
    Panel panels[3];
};

struct Environment {
    uint backdrop, light, filtering; // light is NONE where there is only the Sky
    vec3 intensity;
    mat3 toSky;
};

struct ProbeWindow {
    vec3 origin;
    float spacing;
    ivec3 count, firstSlot;
    vec3 low, high;
};

struct ProbeSet {
    uint irradiance, distances, places, windowCount;
    ivec3 slots;
    vec2 tileSize;
    float scale;
    ProbeWindow windows[4];
};

RECORD Words { uint words[]; };
RECORD Quads { uvec4 quads[]; };
RECORD Objects { Object objects[]; };
RECORD Instances { Instance instances[]; };
RECORD Lights { Light lights[]; };
RECORD LampMaps {
    LampMap maps[LAMP_MAPS];
    uint places[]; // of the map of each point or spot, or NONE
};
WRITABLE WritableWords { uint words[]; };
WRITABLE WritableQuads { uvec4 quads[]; };

const uint DEBUG_BASE_COLOR = 1, DEBUG_LEVELS = 2, DEBUG_DEPTH = 3, DEBUG_NORMAL = 4, DEBUG_ROUGHNESS = 5, DEBUG_METAL = 6,
           DEBUG_VELOCITY = 7, DEBUG_OCCLUSION = 8, DEBUG_CASCADES = 9, DEBUG_LIGHTS = 10;

layout(set = 2, binding = 0, scalar) uniform View {
    mat4 worldToClip, previousToClip;
    vec4 eye, unproject;
    vec4 cascades[4];
    uvec4 shadowMaps[2];
    uvec2 vertices, records, objects, instances, lights, clusters;
    uvec2 structure, traced, indices, slabs;
    uvec2 lampMaps, lampShares;
    vec3 origin, right, up, forward;
    vec2 size, jitter;
    float exposure, time, mipBias;
    uint frame, noise, debug;
    uint directionalCount, lightCount;
    uvec2 tiles;
    vec2 slicing;
    mat3 toSun;
    float shadowSize;
    uint lampMapCount;
    uint albedos, surfaces, visibility, behind, smoothFilter, shadowFilter;
    int panelCount;
    Sky sky;
    Environment environment;
    uint diffuse, glossy;
    ProbeSet probes;
    vec3 slabOrigin, slabScale;
    uint slabQuads;
} view;

uvec2 advance(uvec2 address, uint bytes) {
    uint carry;
    uint low = uaddCarry(address.x, bytes, carry);
    return uvec2(low, address.y + carry);
}

// record returns the address of a primitive or a material.
uvec2 record(uint offset) {
    return advance(view.records, offset);
}

// lampMapOf returns the place of a point's or a spot's shadow map, or NONE.
uint lampMapOf(uint light) {
    return view.lampMapCount == 0 ? NONE : LampMaps(view.lampMaps).places[light - view.directionalCount];
}

float largest(vec3 v) {
    return max(v.r, max(v.g, v.b));
}
