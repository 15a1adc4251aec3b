// The lobes of the BRDF, without their colours. Alpha is the square of roughness.

// ggxHiding is 4 nl nv over Smith's height-correlated masking.
float ggxHiding(float a2, float nl, float nv) {
    return 2 * (nl * sqrt(nv * nv * (1 - a2) + a2) + nv * sqrt(nl * nl * (1 - a2) + a2));
}

float ggx(float a2, float nl, float nv, float nh) {
    float d = max(1 - nh * nh, 0) + nh * nh * a2;
    return a2 / PI / (d * d * ggxHiding(a2, nl, nv));
}

// charlie is the sheen of Estevez and Kulla, 2017, with the visibility of Neubelt and Pettineo, 2013.
float charlie(float roughness, float nl, float nv, float nh) {
    float power = 1 / max(roughness * roughness, 0.01);
    return (2 + power) * pow(max(1 - nh * nh, 1e-8), 0.5 * power) / (8 * PI * (nl + nv - nl * nv));
}

// schlick is how far reflectance has risen from its value head on to its value at a graze.
float schlick(float cosine) {
    float x = clamp(1 - cosine, 0, 1);
    return x * x * x * x * x;
}

// The table of albedo.comp has this many texels a side. Across it goes the root
// of the view's cosine and down it roughness, with 0 and 1 at the outer texels' centres.
const int ALBEDO_SIDE = 32;
