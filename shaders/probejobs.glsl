// What the passes that update probes share. A job is a probe's number in
// its window, with the window in the top bits.

const uint PROBE_RAYS = 128, JOB_WINDOW_SHIFT = 28;
const float MISSED = 60000; // a ray's distance to the sky

// A ray is four halves, the radiance and the distance in spacings, which is negative to a back face; and then that face.
WRITABLE Rays { uvec3 rays[]; };
WRITABLE Memory { vec4 memories[]; };

layout(push_constant, scalar) uniform Parameters {
    Words jobs;
    Rays found;
    Memory memory;
    mat3 turn; // of this round's rays
    uint firstJob, jobCount;
    float leastWeight; // of the new rays
    bool adapts;       // the weight rises while the light changes
};

struct Job {
    uint window, slot;
    ivec3 cell;
    ivec2 tile;
};

Job jobAt(uint index) {
    uint bits = jobs.words[firstJob + index], window = bits >> JOB_WINDOW_SHIFT, n = bits & (1 << JOB_WINDOW_SHIFT) - 1;
    uvec3 count = view.probes.windows[window].count;
    ivec3 cell = ivec3(n % count.x, n / count.x % count.y, n / count.x / count.y);
    ivec2 tile = probeTile(window, cell);
    return Job(window, tile.y * ATLAS_COLUMNS + tile.x, cell, tile);
}

// rayDirection spreads the rays evenly, on a Fibonacci spiral.
vec3 rayDirection(uint ray) {
    float z = 1 - (2 * ray + 1.0) / PROBE_RAYS, angle = 2 * PI * fract(0.618034 * ray);
    return turn * vec3(vec2(cos(angle), sin(angle)) * sqrt(1 - z * z), z);
}

// toHalves rounds to the nearest half floats. A driver may round toward zero, which would add up over the rounds.
vec4 toHalves(vec4 x) {
    return uintBitsToFloat(floatBitsToUint(x) + 0x1000 & 0xffffe000u);
}
