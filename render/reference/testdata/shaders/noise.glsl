float hash(vec3 p) {
    uvec3 q = uvec3(ivec3(p)) * uvec3(1597334673u, 3812015801u, 2798796415u);
    return float((q.x ^ q.y ^ q.z) * 1597334673u >> 8) / 16777216;
}

// noise varies smoothly between 0 and 1.
float noise(vec3 p) {
    vec3 cell = floor(p), f = smoothstep(0, 1, fract(p));
    float sum = 0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = vec3(i & 1, i >> 1 & 1, i >> 2), weight = mix(1 - f, f, corner);
        sum += hash(cell + corner) * weight.x * weight.y * weight.z;
    }
    return sum;
}
