// The bits of an instance's mask.
const uint SEEN = 1, CASTS = 2;

// A Hit is where a ray meets a triangle.
struct Hit {
    uint part, triangle; // part is NONE for a miss
    vec2 weights;        // of the second and third corners
};
