// Rays find their lamps by slabs. Each axis is cut into slabs, of which the outer two
// have no end, and each has a bit for every point or spot that reaches into it.

const uint SLABS = 64;

// slabsAt returns the slab along each axis.
uvec3 slabsAt(vec3 position) {
    return uvec3(clamp((position - view.slabOrigin) * view.slabScale, 0, SLABS - 1));
}
