// Unit vectors as points of a square, with the half below z = 0 folded outward.

vec2 foldOutward(vec2 p) {
    return (1 - abs(p.yx)) * mix(vec2(1), vec2(-1), lessThan(p, vec2(0)));
}

vec2 encodeDirection(vec3 v) {
    vec2 p = v.xy / max(abs(v.x) + abs(v.y) + abs(v.z), 1e-30);
    return v.z < 0 ? foldOutward(p) : p;
}

vec3 decodeDirection(vec2 p) {
    float z = 1 - abs(p.x) - abs(p.y);
    return normalize(vec3(z < 0 ? foldOutward(p) : p, z));
}
