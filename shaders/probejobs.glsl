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
    uint turn; // counts the rounds
    uint firstJob, jobCount;
    float leastWeight; // of the new rays
    bool adapts;       // the weight rises while the light changes
};

struct Job {
    uint window, slot;
    uint seed; // follows its place in the world, so that a baked probe settles where a live one does
    ivec3 cell;
    ivec2 tile;
};

Job jobAt(uint index) {
    uint bits = jobs.words[firstJob + index], window = bits >> JOB_WINDOW_SHIFT, n = bits & (1 << JOB_WINDOW_SHIFT) - 1;
    uvec3 count = view.probes.windows[window].count;
    ivec3 cell = ivec3(n % count.x, n / count.x % count.y, n / count.x / count.y);
    ivec2 tile = probeTile(window, cell);
    uvec3 mixed = uvec3(cell + ivec3(floor(view.probes.windows[window].origin / view.probes.windows[window].spacing))) * uvec3(1, 101, 10007);
    return Job(window, tile.y * ATLAS_COLUMNS + tile.x, mixed.x + mixed.y + mixed.z, cell, tile);
}

// rayDirection spreads a probe's rays evenly, on a lattice that is nearly Fibonacci's. Each round shifts that
// within its own cell, by a golden sequence, so that the rays of any run of rounds lie evenly too.
vec3 rayDirection(Job job, uint ray) {
    vec2 shift = vec2(turn * uvec2(0xc13fa9a9, 0x91e10da5) + job.seed * uvec2(0x6a09e667, 0xbb67ae85) >> 8) / 16777216;
    vec2 at = fract((vec2(ray, ray * 79 % PROBE_RAYS) + mat2(5, 11, 8, -8) * shift) / PROBE_RAYS);
    float y = 1 - 2 * at.x, angle = 2 * PI * at.y;
    return vec3(vec2(cos(angle), sin(angle)) * sqrt(1 - y * y), y).xzy;
}

// toHalves rounds to the nearest half floats. A driver may round toward zero, which would add up over the rounds.
vec4 toHalves(vec4 x) {
    return uintBitsToFloat(floatBitsToUint(x) + 0x1000 & 0xffffe000u);
}
