// Fetches and decodes the streams of a cooked mesh from the vertex arena.

uint word(Stream s, uint index) {
    return view.vertices.words[s.start + index];
}

// fetch returns a vertex's value in a stream of 2 to 4 components. An absent
// stream gives its offset.
vec4 fetch(Stream s, uint vertex, uint components) {
    vec4 stored = vec4(0);
    if (s.encoding == FLOAT32) {
        for (uint i = 0; i < components; i++) {
            stored[i] = uintBitsToFloat(word(s, vertex * components + i));
        }
    } else if (s.encoding == UNORM16 && components == 2) {
        stored.xy = unpackUnorm2x16(word(s, vertex));
    } else if (s.encoding == UNORM16) {
        stored = vec4(unpackUnorm2x16(word(s, 2 * vertex)), unpackUnorm2x16(word(s, 2 * vertex + 1)));
    } else if (s.encoding == UNORM8) {
        stored = unpackUnorm4x8(word(s, vertex));
    }
    return s.offset + s.scale * stored;
}

// fetchDirection returns a unit vector with its handedness, or zero if absent.
vec4 fetchDirection(Stream s, uint vertex) {
    if (s.encoding != OCT16) {
        return vec4(0);
    }
    uint bits = word(s, vertex);
    vec2 p = unpackSnorm2x16(bits);
    float z = 1 - abs(p.x) - abs(p.y);
    if (z < 0) {
        p = (1 - abs(p.yx)) * mix(vec2(1), vec2(-1), lessThan(p, vec2(0)));
    }
    return vec4(normalize(vec3(p, z)), (bits & 1) == 0 ? 1 : -1);
}
