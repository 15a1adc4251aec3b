// What the three passes of reflections share. reflect.comp traces a ray for each pixel,
// reflecthistory.comp averages frames, and reflectblur.comp averages neighbours. The
// result is the mean radiance in the specular lobe, which the forward pass uses in place of the probes'.

layout(push_constant) uniform Parameters {
    vec4 earlierPlane; // its product with a point is how far along the camera's axis that lay in the last picture
    float roughest;    // that is traced
    float brightened;  // the exposure over the last picture's; zero where there is no history
    uint turn;         // counts the rays of a pixel
    uint motions;      // an image
    bool moving, denoised;
};

// MOST_RAYS is how many a history stands for, and WIDEST the largest blur in pixels.
const float MOST_RAYS = 63, WIDEST = 31;

// A History is what is known of one pixel.
struct History {
    vec3 light;      // exposed
    float deviation; // of one ray's brightness
    vec3 normal;
    float roughness, distance;
    float rays; // zero where none is traced
    float blur; // how many pixels the lobe covers
};

uvec4 packHistory(History h) {
    uvec2 normal = uvec2(encodeDirection(h.normal) * 2047 + 2047.5);
    return uvec4(packHalf2x16(h.light.rg), packHalf2x16(vec2(h.light.b, h.deviation)),
                 normal.x | normal.y << 12 | uint(h.roughness * 255 + 0.5) << 24,
                 packHalf2x16(vec2(min(h.distance, 60000), 0)) | uint(h.rays * 4 + 0.5) << 16 | uint(h.blur * 8 + 0.5) << 24);
}

History unpackHistory(uvec4 bits) {
    vec2 rest = unpackHalf2x16(bits.y);
    return History(vec3(unpackHalf2x16(bits.x), rest.x), rest.y, decodeDirection(vec2(bits.z & 4095, bits.z >> 12 & 4095) / 2047 - 1),
                   (bits.z >> 24) / 255.0, unpackHalf2x16(bits.w).x, (bits.w >> 16 & 255) / 4.0, (bits.w >> 24) / 8.0);
}

// alike returns how far two surfaces have the same lobe, from 0 to 1.
float alike(vec3 normal, float roughness, vec3 otherNormal, float otherRoughness) {
    float width = roughness * roughness + 0.02;
    vec3 apart = normal - otherNormal;
    return max(1 - dot(apart, apart) / (width * width), 0) * max(1 - abs(roughness - otherRoughness) / (0.03 + 0.3 * roughness), 0);
}
