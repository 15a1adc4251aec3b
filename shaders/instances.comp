#version 460
#extension GL_GOOGLE_include_directive : require
// Turns each part of a scene into an instance of its top structure, and notes what a hit on it needs.
#include "records.glsl"
#include "parts.glsl"
#include "hit.glsl"

struct Shape {
    uvec2 structure; // zero if rays pass it by
    uint level, flags;
};

// Placed is VkAccelerationStructureInstanceKHR.
struct Placed {
    mat3x4 transform;
    uint mask, flags; // each in its top byte
    uvec2 structure;
};

RECORD Shapes { Shape shapes[]; };
WRITABLE Placings { Placed placed[]; };
WRITABLE Traced { Instance instances[]; };

layout(local_size_x = 64) in;
layout(push_constant) uniform Parameters {
    Parts parts;
    Groups groups;
    Shapes shapes; // of the groups, and then of the deformed parts
    Placings to;
    Traced traced;
    uvec2 blank;
    uint count, groupCount;
};

void main() {
    uint i = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64 + gl_GlobalInvocationID.x;
    if (i >= count) {
        return;
    }
    Part part = parts.parts[i];
    // What rays pass by is a point of its own, with a mask that no ray has. Lavapipe loses an instance beside one that is inactive.
    Placed placed = Placed(mat3x4(1, 0, 0, 0.01 * (i & 255), 0, 1, 0, 0, 0, 0, 1, 0.01 * (i >> 8)), 128u << 24, 0, blank);
    if (part.group != NONE) {
        Shape shape = shapes.shapes[part.deformed == NONE ? part.group : groupCount + part.posed];
        Objects objects = Objects(view.objects);
        mat3x4 transform = objects.objects[part.object].transform;
        float volume = abs(determinant(mat3(transform))), far = dot(vec4(0, 0, 0, 1) * transform, vec3(1));
        if (shape.structure != uvec2(0) && volume > 0 && !isinf(volume) && !isinf(far) && !isnan(far)) { // the transform has an inverse
            uint mask = (objects.objects[part.object].flags & NO_SHADOW) == 0 ? SEEN | CASTS : SEEN;
            placed = Placed(transform, mask << 24, shape.flags << 24, shape.structure);
        }
        Group group = groups.groups[part.group];
        traced.instances[i] = Instance(part.object | shape.level << LEVEL_SHIFT, group.primitive, group.material, part.deformed);
    }
    to.placed[i] = placed;
}
