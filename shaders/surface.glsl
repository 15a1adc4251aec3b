// A point on a surface, as a material describes it and lighting takes it.
struct Surface {
    vec3 diffuse;  // of an unlit surface, its colour
    vec3 specular; // reflectance at normal incidence
    vec3 emissive;
    vec3 normal;
    float roughness, occlusion, alpha;
    bool unlit;
};
