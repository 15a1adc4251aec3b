// The stock material: glTF's, from the record that every material has.

bool hasSlot(Material m, uint slot) {
    return (m.filled >> slot & 1) != 0;
}

// sampleSlot returns white for a slot without a texture. A material is the same
// for all of a triangle, so derivatives are defined inside its branches.
vec4 sampleSlot(Material m, uint index, Fragment f) {
    if (!hasSlot(m, index)) {
        return vec4(1);
    }
    Slot slot = m.slots[index];
    vec3 uv = vec3(slot.u.w == 0 ? f.uv : f.uv2, 1);
    return sampleTexture(slot.map, vec2(dot(slot.u.xyz, uv), dot(slot.v.xyz, uv)));
}

vec4 stockColor(Material m, Fragment f) {
    return m.baseColor * f.color * sampleSlot(m, BASE_COLOR_SLOT, f);
}

void describeStock(Fragment f, inout Surface s) {
    Material m = Material(record(materialOffset));
    vec4 base = stockColor(m, f);
    s.baseColor = base.rgb;
    s.alpha = base.a;
    s.unlit = (m.flags & UNLIT) != 0 || worldNormal == vec3(0);
    s.emissive = m.emissive * sampleSlot(m, EMISSIVE_SLOT, f).rgb;
    if (hasSlot(m, OCCLUSION_SLOT)) {
        s.occlusion = mix(1, sampleSlot(m, OCCLUSION_SLOT, f).r, m.occlusionStrength);
    }
    if (hasSlot(m, NORMAL_SLOT)) {
        s.normal = mapNormal(f, sampleSlot(m, NORMAL_SLOT, f), m.normalScale);
    }
    vec4 finish = sampleSlot(m, FINISH_SLOT, f);
    s.metallic = m.metallic * finish.b;
    s.roughness = m.roughness * finish.g;
    s.ior = m.ior;
    if ((m.flags & SPECULAR_GLOSSINESS) != 0) {
        s.specularColor = m.specularColor * finish.rgb; // its index of refraction reflects all
        s.roughness = 1 - (1 - m.roughness) * finish.a;
    } else if (has(LAYERED)) {
        s.specular = m.specular * sampleSlot(m, SPECULAR_SLOT, f).a;
        s.specularColor = m.specularColor * sampleSlot(m, SPECULAR_COLOR_SLOT, f).rgb;
    }
    if (has(LAYERED)) {
        s.clearcoat = m.clearcoat * sampleSlot(m, CLEARCOAT_SLOT, f).r;
        s.clearcoatRoughness = m.clearcoatRoughness * sampleSlot(m, CLEARCOAT_ROUGHNESS_SLOT, f).g;
        if (hasSlot(m, CLEARCOAT_NORMAL_SLOT)) {
            s.clearcoatNormal = mapNormal(f, sampleSlot(m, CLEARCOAT_NORMAL_SLOT, f), m.clearcoatNormalScale);
        }
        s.sheenColor = m.sheenColor * sampleSlot(m, SHEEN_COLOR_SLOT, f).rgb;
        s.sheenRoughness = m.sheenRoughness * sampleSlot(m, SHEEN_ROUGHNESS_SLOT, f).a;
    }
    if (has(TRANSMISSIVE)) {
        s.transmission = m.transmission * sampleSlot(m, TRANSMISSION_SLOT, f).r;
        s.thickness = m.thickness.x * sampleSlot(m, THICKNESS_SLOT, f).g;
        s.absorption = m.absorption;
    }
}
