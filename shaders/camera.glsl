// Between pixels, depths and the world.

// distanceAt returns how far along the camera's axis a depth lies.
float distanceAt(float depth) {
    return (view.unproject.x + view.unproject.y * depth) / max(view.unproject.z + view.unproject.w * depth, 1e-20);
}

// spreadAt returns what view.right and view.up are multiplied by at a distance.
float spreadAt(float distance) {
    return mix(1, distance, view.eye.w);
}

// pixelAt returns the size of a pixel at a distance.
float pixelAt(float distance) {
    return 2 * length(view.up) * spreadAt(distance) / view.size.y;
}

vec2 clipOf(vec2 pixel) {
    return (pixel / view.size * 2 - 1) * vec2(1, -1);
}

// positionAt returns the point that a pixel shows, relative to the camera's origin.
vec3 positionAt(vec2 pixel, float depth) {
    vec2 clip = clipOf(pixel) - view.jitter;
    float distance = distanceAt(depth);
    return view.forward * distance + (view.right * clip.x + view.up * clip.y) * spreadAt(distance);
}

// rayAt returns the direction in which a pixel looks.
vec3 rayAt(vec2 pixel) {
    vec2 clip = clipOf(pixel) - view.jitter;
    return normalize(view.forward + (view.right * clip.x + view.up * clip.y) * view.eye.w);
}

// pixelNoise is between 0 and 1, and even over nearby pixels and frames
// (Jimenez, "Next Generation Post Processing in Call of Duty", 2014).
float pixelNoise(vec2 pixel) {
    return fract(52.9829189 * fract(dot(floor(pixel), vec2(0.06711056, 0.00583715))) + 0.618034 * view.noise);
}
