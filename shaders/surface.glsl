// What a material is written against. Each pass includes this, and then
// material.glsl, which defines:
//
//     void describe(Fragment f, inout Surface s);
#include "srgb.glsl"

// A Fragment is the point of a mesh that a pixel shows. Vectors are in the world's space.
struct Fragment {
    vec3 position;
    vec3 normal;  // of length 1, on the side that is seen
    vec3 toEye;   // of length 1
    vec4 tangent; // with its handedness; zero without texture coordinates
    vec4 color;   // of the vertices
    vec4 values;  // the game's own, for this object
    vec2 uv, uv2;
    vec2 pixel;
    float time, age; // in seconds: of the game, and of the object
    uint id;         // of the object
    bool front;
    uvec2 parameters; // the address of the material's own
};

// A Surface is a point in glTF's model. Colours are linear.
struct Surface {
    vec3 baseColor;
    float alpha;
    bool unlit; // baseColor is finished radiance
    vec3 emissive;
    vec3 normal;
    float metallic, roughness, occlusion, ior;
    float specular;
    vec3 specularColor;
    float clearcoat, clearcoatRoughness;
    vec3 clearcoatNormal;
    vec3 sheenColor;
    float sheenRoughness;
    float transmission, thickness; // thickness is in the mesh's units
    vec3 absorption;               // for each metre inside
};

// sampleTexture returns white where there is no texture.
vec4 sampleTexture(Texture t, vec2 uv) {
    if (t.image == NONE) {
        return vec4(1);
    }
#ifdef TRACED
    float mip = log2(max(hitFootprint * textureSize(nonuniformEXT(images[t.image]), 0).x, 1));
    vec4 texel = textureLod(nonuniformEXT(sampler2D(images[t.image], samplers[t.filtering & 0xffff])), uv, mip);
#else
    vec4 texel = texture(nonuniformEXT(sampler2D(images[t.image], samplers[t.filtering & 0xffff])), uv, view.mipBias);
#endif
    // The top bit marks sRGB texels in a format that cannot say so.
    if (int(t.filtering) < 0) {
        texel.rgb = decodeSRGB(texel.rgb);
    }
    return texel;
}

// mapNormal turns a texel of a normal map into a normal.
vec3 mapNormal(Fragment f, vec4 texel, float scale) {
    // Only x and y are stored. The frame is not made orthonormal, as in MikkTSpace.
    vec2 xy = 2 * texel.xy - 1;
    float z = sqrt(max(1 - dot(xy, xy), 1e-4));
    xy *= scale;
    vec3 bitangent = cross(worldNormal, f.tangent.xyz) * sign(f.tangent.w);
    return normalize(xy.x * f.tangent.xyz + xy.y * bitangent + z * worldNormal) * (f.front ? 1 : -1);
}
