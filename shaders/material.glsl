// The glTF material: turns the varyings into a Surface.
#extension GL_EXT_nonuniform_qualifier : require

layout(set = 0, binding = 0) uniform texture2D images[];
layout(set = 0, binding = 1) uniform sampler samplers[];

// sampleSlot returns white for a slot without a texture. A material is the same
// for all of a triangle, so derivatives are defined inside its branches.
vec4 sampleSlot(Slot slot) {
    if (slot.image == NO_TEXTURE) {
        return vec4(1);
    }
    vec3 uv = vec3((slot.flags & SECOND_UV) == 0 ? coordinates.xy : coordinates.zw, 1);
    vec4 texel = texture(nonuniformEXT(sampler2D(images[slot.image], samplers[slot.filtering])), vec2(dot(slot.u, uv), dot(slot.v, uv)));
    if ((slot.flags & DECODE_SRGB) != 0) {
        texel.rgb = decodeSRGB(texel.rgb);
    }
    return texel;
}

vec3 mappedNormal(Material material) {
    vec3 n = normalize(worldNormal);
    if (material.normalSlot.image == NO_TEXTURE) {
        return n;
    }
    // Only x and y are stored. The frame is not made orthonormal, as in MikkTSpace.
    vec2 xy = 2 * sampleSlot(material.normalSlot).xy - 1;
    float z = sqrt(max(1 - dot(xy, xy), 1e-4));
    xy *= material.normalScale;
    vec3 bitangent = cross(worldNormal, worldTangent.xyz) * sign(worldTangent.w);
    return normalize(xy.x * worldTangent.xyz + xy.y * bitangent + z * worldNormal);
}

Surface describeSurface(Material material) {
    Surface s;
    vec4 base = material.baseColor * vertexColor * sampleSlot(material.baseColorSlot);
    s.alpha = base.a;
    s.unlit = (material.flags & UNLIT) != 0 || worldNormal == vec3(0);
    s.emissive = material.emissive * sampleSlot(material.emissiveSlot).rgb;
    s.occlusion = mix(1, sampleSlot(material.occlusionSlot).r, material.occlusionStrength);
    s.normal = gl_FrontFacing ? mappedNormal(material) : -mappedNormal(material);

    vec4 finish = sampleSlot(material.roughnessSlot);
    if ((material.flags & SPECULAR_GLOSSINESS) != 0) {
        s.specular = material.specular * finish.rgb;
        s.roughness = 1 - (1 - material.roughness) * finish.a;
        s.diffuse = base.rgb;
    } else {
        float metallic = s.unlit ? 0 : material.metallic * finish.b;
        s.specular = mix(material.specular, base.rgb, metallic);
        s.roughness = material.roughness * finish.g;
        s.diffuse = base.rgb * (1 - metallic);
    }
    return s;
}
