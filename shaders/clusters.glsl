// The view is cut into clusters: tiles of pixels, in slices that deepen with
// distance. Their buffer holds a counter, then the place and length of each
// cluster's list of lights, then the lists.

const uint TILE = 32, SLICES = 64, CLUSTER_HEADER = 4;

uint clusterWord(uvec2 tile, uint slice) {
    return CLUSTER_HEADER + 2 * ((tile.y * view.tiles.x + tile.x) * SLICES + slice);
}

// lightsAt returns the place and length of the list of point and spot lights that
// reach a point. A place of NONE stands for all of them, in order.
uvec2 lightsAt(vec2 pixel, float distance) {
    if (view.tiles.x == 0) {
        return uvec2(NONE, view.lightCount - view.directionalCount);
    }
    float slice = log2(max(distance, 1e-20)) * view.slicing.x + view.slicing.y;
    if (slice >= SLICES) {
        return uvec2(0);
    }
    uint at = clusterWord(uvec2(pixel) / TILE, uint(max(slice, 0)));
    return uvec2(Words(view.clusters).words[at], Words(view.clusters).words[at + 1]);
}
