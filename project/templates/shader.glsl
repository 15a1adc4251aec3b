struct NAME {
    vec4 tint;
};

void surface(in NAME parameters, inout Surface s) {
    s.baseColor *= parameters.tint;
}
