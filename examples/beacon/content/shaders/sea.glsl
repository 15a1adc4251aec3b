// The sea: shallow by the land, with surf that runs up to it, and lost in mist far out.
struct Sea {
    vec3 deep;     // @color @default(0.01, 0.14, 0.3)
    vec3 shallow;  // @color @default(0.08, 0.62, 0.58)
    vec3 foam;     // @color @default(0.9)
    vec3 mist;     // @color @default(0.95, 0.6, 0.38)
    float glow;    // @range(0, 4)
    Texture shore; // @usage(gray)
};

void surface(Sea sea, Fragment f, inout Surface s) {
    vec2 p = f.position.xz;
    float t = f.time;
    // The texture has the distance to land, up to 8 m, over 64 m.
    float land = 8 * sampleTexture(sea.shore, clamp(p / 64 + 0.5, 0.01, 0.99)).r;
    float wobble = sin(p.x * 1.3 + t + 2 * sin(p.y * 0.7)) * sin(p.y * 1.1 - t * 0.8 + 2 * sin(p.x * 0.5));

    float surf = smoothstep(0.34, 0.28, land + 0.1 * wobble);
    float wave = sin((land + 0.2 * wobble) * 4.5 + t * 1.4);
    surf = max(surf, smoothstep(0.86, 0.92, wave) * smoothstep(2.4, 0.3, land) * 0.8);
    s.baseColor = mix(mix(sea.shallow, sea.deep, smoothstep(0, 5.5, land + 0.3 * wobble)), sea.foam, surf);
    s.emissive = sea.glow * sea.shallow * (surf + 0.25 * smoothstep(3, 0, land));

    vec2 slope = vec2(0.5 * wobble, sin(p.y * 2.1 + t * 1.3 + 1.5 * sin(p.x * 0.8 + t * 0.5) + wobble));
    slope *= 0.05 * smoothstep(120, 10, length(p));
    s.normal = normalize(vec3(slope.x, 1, slope.y));
    s.metallic = 0;
    s.roughness = mix(0.22, 0.9, surf);

    float clear = exp(-max(length(p) - 45, 0) / 260);
    s.baseColor *= clear;
    s.specular = clear;
    s.emissive += sea.mist * (1 - clear);
}
