// glTF's BRDF, arranged so that no light is lost or made: each layer hands what
// it does not reflect to the one below, and rough lobes are scaled for the light
// that bounces between microfacets (Turquin, "Practical Multiple Scattering
// Compensation for Microfacet Models", 2019).
#include "microfacet.glsl"

// Lobes is a Surface as one eye sees it.
struct Lobes {
    vec3 n, v;
    float nv, a2;
    vec3 diffuse, transmitted;
    vec3 head, graze, specularAlbedo;
    vec3 sheen, sheenAlbedo;
    vec3 coatNormal;
    float coatNV, coatA2, coat, coatAlbedo, sheenRoughness;
};

const float COAT_REFLECTANCE = 0.04;

vec3 albedos(float nv, float roughness) {
    vec2 at = (vec2(sqrt(nv), roughness) * (ALBEDO_SIDE - 1) + 0.5) / ALBEDO_SIDE;
    return textureLod(sampler2D(images[view.albedos], samplers[view.smoothFilter]), at, 0).xyz;
}

// bounced returns the factor for multiple scattering, given the share that one bounce keeps.
vec3 bounced(vec3 head, float kept) {
    vec3 average = mix(head, vec3(1), 1.0 / 21);
    return 1 / (1 - average * (1 - kept));
}

Lobes lobesOf(Surface s, vec3 v) {
    Lobes b;
    b.n = s.normal;
    b.v = v;
    b.nv = clamp(dot(b.n, v), 1e-3, 1);
    b.a2 = s.roughness * s.roughness * s.roughness * s.roughness;
    vec2 table = albedos(b.nv, s.roughness).xy;
    float kept = min(table.x + table.y, 1), metallic = clamp(s.metallic, 0, 1);

    float reflectance = (s.ior - 1) / (s.ior + 1);
    reflectance *= reflectance;
    vec3 head = min(reflectance * s.specularColor, 1), metal = clamp(s.baseColor, 0, 1);
    vec3 scale = s.specular * bounced(head, kept), metalScale = bounced(metal, kept);
    vec3 graze = scale * min(50 * reflectance, 1); // nothing reflects where the index is that of air
    head *= scale;
    vec3 below = s.baseColor * (1 - metallic) * max(1 - largest(head * table.x + graze * table.y), 0);
    b.head = mix(head, metal * metalScale, metallic);
    b.graze = mix(graze, metalScale, metallic);
    float transmission = has(TRANSMISSIVE) ? s.transmission : 0;
    b.diffuse = below * (1 - transmission);
    b.transmitted = below * transmission;

    b.sheen = b.sheenAlbedo = vec3(0);
    b.coat = b.coatAlbedo = 0;
    b.coatNormal = s.clearcoatNormal;
    b.coatNV = clamp(dot(b.coatNormal, v), 1e-3, 1);
    b.coatA2 = pow(s.clearcoatRoughness, 4);
    b.sheenRoughness = s.sheenRoughness;
    if (has(LAYERED)) {
        b.coat = s.clearcoat;
        b.coatAlbedo = b.coat * dot(albedos(b.coatNV, s.clearcoatRoughness).xy, vec2(COAT_REFLECTANCE, 1));
        b.sheen = s.sheenColor * (1 - b.coatAlbedo);
        b.sheenAlbedo = b.sheen * albedos(b.nv, s.sheenRoughness).z;
        float passed = max(1 - b.coatAlbedo - largest(b.sheenAlbedo), 0);
        b.diffuse *= passed;
        b.transmitted *= passed;
        b.head *= passed;
        b.graze *= passed;
    }
    b.specularAlbedo = b.head * table.x + b.graze * table.y;
    return b;
}

// reflected returns the BRDF times the cosine, for light that comes from l.
vec3 reflected(Lobes b, vec3 l) {
    vec3 h = (b.v + l) * inversesqrt(max(dot(b.v + l, b.v + l), 1e-12)), sum = vec3(0);
    float nl = dot(b.n, l), nh = dot(b.n, h), rise = schlick(dot(b.v, h));
    if (nl > 0) {
        sum = b.diffuse / PI + mix(b.head, b.graze, rise) * ggx(b.a2, nl, b.nv, nh);
        if (has(LAYERED)) {
            sum += b.sheen * charlie(b.sheenRoughness, nl, b.nv, nh);
        }
        sum *= nl;
    } else if (has(TRANSMISSIVE)) {
        // A thin wall passes the lobe that it would reflect of the light's mirror image.
        sum = b.transmitted * -nl * ggx(b.a2, -nl, b.nv, dot(b.n, normalize(b.v + l - 2 * nl * b.n + 1e-6 * b.n)));
    }
    float coatNL = dot(b.coatNormal, l);
    if (has(LAYERED) && coatNL > 0) {
        sum += b.coat * mix(COAT_REFLECTANCE, 1, rise) * ggx(b.coatA2, coatNL, b.coatNV, dot(b.coatNormal, h)) * coatNL;
    }
    return sum;
}
