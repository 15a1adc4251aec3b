// What every pass that traces rays begins with. It is compiled as a compute shader with ray
// queries, and with RAY_PIPELINE as a ray generation shader. Only thisRay and traverse differ.
#ifdef RAY_PIPELINE
#extension GL_EXT_ray_tracing : require
#else
#extension GL_EXT_ray_query : require
#endif
#include "records.glsl"
#include "triangle.glsl"
#include "sky.glsl"
#include "brdf.glsl"
#include "punctual.glsl"
#include "probes.glsl"
#include "slabs.glsl"
#include "camera.glsl"
#include "shadow.glsl"

const float FAR = 1e9;

#ifdef RAY_PIPELINE
layout(location = 0) rayPayloadEXT Hit payload;

ivec2 thisRay() {
    return ivec2(gl_LaunchIDEXT.xy);
}

Hit traverse(vec3 origin, vec3 direction, float reach, uint flags, uint mask) {
    payload.part = 0;
    traceRayEXT(accelerationStructureEXT(view.structure), flags, mask, 0, 0, 0, origin, 0, direction, reach, 0);
    return payload;
}
#else
layout(local_size_x = 8, local_size_y = 8) in;

// thisRay may lie up to 7 beyond the pass's size.
ivec2 thisRay() {
    return ivec2(gl_GlobalInvocationID.xy);
}

#define HIT_OF(query, committed) Hit(rayQueryGetIntersectionInstanceIdEXT(query, committed), \
    rayQueryGetIntersectionPrimitiveIndexEXT(query, committed), rayQueryGetIntersectionBarycentricsEXT(query, committed))

Hit traverse(vec3 origin, vec3 direction, float reach, uint flags, uint mask) {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, accelerationStructureEXT(view.structure), flags, mask, origin, 0, direction, reach);
    while (rayQueryProceedEXT(query)) {
        if (!isHole(HIT_OF(query, false))) {
            rayQueryConfirmIntersectionEXT(query);
        }
    }
    if (rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT) {
        return Hit(NONE, 0, vec2(0));
    }
    return HIT_OF(query, true);
}
#endif

// trace takes a ray that is not finite for a miss: a driver may hang on it.
Hit trace(vec3 origin, vec3 direction, float reach, uint flags, uint mask) {
    float sum = dot(origin + direction, vec3(1)) + reach;
    return isnan(sum) || isinf(sum) ? Hit(NONE, 0, vec2(0)) : traverse(origin, direction, reach, flags, mask);
}

// A Contact is the shape of the surface at a hit. Its face is on the ray's side.
struct Contact {
    Fragment fragment;
    vec3 face, motion;
};

// contactAt is for a ray what mesh.vert and thisFragment are for a pixel. The ray is as wide
// as spread times its length and the length before it.
Contact contactAt(Hit hit, vec3 origin, vec3 direction, float spread, float before) {
    Corners c = cornersOf(hit);
    Primitive primitive = Primitive(record(c.instance.primitive));
    uvec4 starts = primitive.starts;
    mat3 corners;
    vec3 earlier = vec3(0), normal = vec3(0);
    vec4 tangent = vec4(0);
    for (int i = 0; i < 3; i++) {
        Vertex v = fetchVertex(primitive, starts, c.instance.deformed, c.vertices[i]);
        corners[i] = v.position;
        earlier += c.weights[i] * v.previous;
        normal += c.weights[i] * unpackDirection(v.normal).xyz;
        tangent += c.weights[i] * unpackDirection(v.tangent);
    }
    Objects objects = Objects(view.objects);
    uint object = c.instance.object & OBJECT_MASK;
    mat3x4 transform = objects.objects[object].transform;
    mat3 m = transpose(mat3(transform)), normals = normalMatrix(m);
    float handedness = dot(m[0], normals[0]) < 0 ? -1 : 1;
    vec3 face = normals * cross(corners[1] - corners[0], corners[2] - corners[0]) * handedness;

    Fragment f;
    f.position = vec4(corners * c.weights, 1) * transform;
    f.toEye = -direction;
    f.front = dot(face, direction) <= 0;
    float side = f.front ? 1 : -1;
    hitFootprint = sqrt(paint(c, f) / max(length(face), 1e-30)) * spread * (before + distance(f.position, origin));
    face = unitOrZero(face);
    worldNormal = starts.y == NONE ? face : unitOrZero(normals * normal) * handedness;
    f.normal = worldNormal * side;
    f.tangent = starts.z == NONE ? vec4(0) : vec4(unitOrZero(m * tangent.xyz), tangent.w * handedness);
    if (objects.objects[object].moved == view.frame) {
        transform = objects.objects[object].previous;
    }
    return Contact(f, face * side, f.position - vec4(earlier, 1) * transform);
}

// Lamps adds up lights, and picks one of them by its brightness to answer for the shadows of all.
struct Lamps {
    vec3 sum;
    vec4 picked; // the direction toward it, and how far things may shade it
    float random;
};

void addLamp(inout Lamps lamps, vec3 light, vec4 toward) {
    float weight = dot(light, vec3(1));
    if (weight > 0) {
        lamps.sum += light;
        float chance = min(weight / dot(lamps.sum, vec3(1)), 1);
        if (lamps.random < chance) {
            lamps.picked = toward;
            lamps.random /= chance;
        } else {
            lamps.random = (lamps.random - chance) / (1 - chance);
        }
    }
}

// FIXTURE is how far from a lamp its own bulb and shade may be, which cast no shadow. render/lampfaces.go has it too.
const float FIXTURE = 0.1;

// shadedWithin returns a distance, or zero if the light casts no shadow.
float shadedWithin(uint light, float distance) {
    return floatBitsToInt(Lights(view.lights).lights[light].intensity.w) < 0 ? 0 : distance;
}

// lampsAt gathers all lights but the sun. If they are mapped, it shades them by the view's maps.
Lamps lampsAt(Lobes b, vec3 position, vec3 face, bool mapped, float random) {
    Lamps lamps = Lamps(vec3(0), vec4(0), min(random, 0.9999));
    Lights lights = Lights(view.lights);
    for (uint i = 1; i < view.directionalCount; i++) {
        addLamp(lamps, lights.lights[i].intensity.rgb * reflected(b, lights.lights[i].sphere.xyz), vec4(lights.lights[i].sphere.xyz, shadedWithin(i, FAR)));
    }
    uvec3 rows = (slabsAt(position) + SLABS * uvec3(0, 1, 2)) * view.slabQuads;
    Quads slabs = Quads(view.slabs);
    for (uint quad = 0; quad < view.slabQuads; quad++) {
        uvec4 bits = slabs.quads[rows.x + quad] & slabs.quads[rows.y + quad] & slabs.quads[rows.z + quad];
        while (bits != uvec4(0)) {
            int word = bits.x != 0 ? 0 : bits.y != 0 ? 1 : bits.z != 0 ? 2 : 3;
            uint index = view.directionalCount + 128 * quad + 32 * word + findLSB(bits[word]);
            bits[word] &= bits[word] - 1;
            vec3 to = lights.lights[index].sphere.xyz - position, light = punctual(index, b, position);
            uint place = mapped && largest(light) > 0 ? lampMapOf(index) : NONE;
            if (place != NONE) {
                light *= lamplight(place, position, face, face, 0, random);
            }
            addLamp(lamps, light, vec4(normalize(to), shadedWithin(index, length(to) - FIXTURE)));
        }
    }
    return lamps;
}

// Seen is what a ray finds.
struct Seen {
    vec3 radiance;  // exposed
    float distance; // FAR for the sky
    vec3 motion;    // of that point since the last frame
    vec3 face;      // the normal of its triangle, on the ray's side
    bool back;      // of a surface with one side, which is black
};

// lightAlong returns the light that comes back along a ray: from the sky, or from a surface, lit
// by the lights and the probes. Blur is the roughness that the ray stands for. A ray for a probe
// stops at back faces, and traces the lamps' shadows; any other sees the scene as a camera does.
Seen lightAlong(vec3 origin, vec3 direction, float blur, bool forProbe, float random) {
    Hit hit = trace(origin, direction, FAR, forProbe ? 0 : gl_RayFlagsCullBackFacingTrianglesEXT, SEEN);
    if (hit.part == NONE) {
        return Seen(skyRadiance(direction, blur) * view.exposure, FAR, vec3(0), -direction, false);
    }
    float pixel = forProbe ? 0 : 2 * length(view.up) * view.eye.w / view.size.y, spread = blur * blur + pixel;
    Contact c = contactAt(hit, origin, direction, spread, distance(origin, view.origin) * pixel / max(spread, 1e-9));
    Fragment f = c.fragment;
    Seen seen = Seen(vec3(0), distance(f.position, origin), c.motion, c.face, !f.front && (Material(record(materialOffset)).flags & DOUBLE_SIDED) == 0);
    if (seen.back) {
        return seen;
    }
    Surface s = surfaceOf(f);
    if (s.unlit) {
        seen.radiance = s.baseColor + s.emissive;
        return seen;
    }
    s.roughness = clamp(s.roughness, max(blur, 0.1), 1); // one ray cannot resolve a sharper highlight
    Lobes b = lobesOf(s, f.toEye);
    Indirect around = indirectLight(f.position, f.normal, f.toEye, seen.distance, s.roughness);
    seen.radiance = s.emissive + (b.diffuse * around.diffuse.rgb + b.specularAlbedo * around.glossy.rgb) * s.occlusion;

    Lamps lamps = lampsAt(b, f.position, c.face, !forProbe, random);
    vec3 light = vec3(0), from = f.position + c.face * (2e-4 + 1e-5 * largest(abs(f.position)));
    vec4 toward = vec4(0);
    if (view.directionalCount > 0) {
        Light sun = Lights(view.lights).lights[0];
        light = sun.intensity.rgb * reflected(b, sun.sphere.xyz);
        toward = vec4(sun.sphere.xyz, shadedWithin(0, FAR));
    }
    // The sun and then the lamps, in a loop so that the code of a shadow ray is there once.
    for (int i = 0; i < 2; i++) {
        const uint shadow = gl_RayFlagsTerminateOnFirstHitEXT | gl_RayFlagsSkipClosestHitShaderEXT;
        if (largest(light) > 0 && (toward.w <= 0 || trace(from, toward.xyz, toward.w, shadow, CASTS).part == NONE)) {
            seen.radiance += light * view.exposure;
        }
        light = lamps.sum;
        toward = forProbe ? lamps.picked : vec4(0);
    }
    seen.radiance = mix(seen.radiance, vec3(0), isnan(seen.radiance));
    return seen;
}
