#version 460
#extension GL_GOOGLE_include_directive : require
// Tests each part of a scene against the view, chooses its level of detail, and
// adds it to the indirect command of its group and level. Commands start as zeros.
#include "records.glsl"
#include "parts.glsl"

struct Command {
    uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;
};

WRITABLE Commands { Command commands[]; };
WRITABLE Visible { Instance instances[]; };

layout(local_size_x = 64) in;
layout(push_constant) uniform Parameters {
    Parts parts;
    Groups groups;
    Commands commands;
    WritableWords details; // for each group, the most pixels that a unit covers: for textures, and for the mesh
    // After the scene's parts come those that are drawn in order, with a command each.
    Words order;
    uint count, ordered, orderedCommand, orderedInstance;
    float pixels; // that a unit covers, at a distance of 1
    float reach;  // of the light, for a shadow
    uint level;   // plus 1, to force it
    bool shadow;
    uint mask, flags; // an object is taken if its flags under the mask are these
};

void want(uint at, float detail) {
    uint bits = floatBitsToUint(detail); // which sort as positive numbers do
    if (details.words[at] < bits) {
        atomicMax(details.words[at], bits);
    }
}

void main() {
    uint i = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64 + gl_GlobalInvocationID.x;
    if (i >= count + ordered) {
        return;
    }
    Part part = parts.parts[i < count ? i : order.words[i - count]];
    if (part.group == NONE) {
        return;
    }
    Group group = groups.groups[part.group];
    Objects objects = Objects(view.objects);
    if (group.size == 0 || mask != 0 && (objects.objects[part.object].flags & mask) != flags) {
        return;
    }
    Primitive primitive = Primitive(record(group.primitive));
    vec3 center = primitive.center, extent = primitive.extent;
    float stretch = 1;
    if (part.deformed != NONE) {
        vec4 head = uintBitsToFloat(Quads(view.vertices).quads[part.deformed / 4]);
        center = head.xyz;
        stretch = head.w;
        extent = uintBitsToFloat(Quads(view.vertices).quads[part.deformed / 4 + 1].xyz);
    }
    mat4x3 transform = transpose(objects.objects[part.object].transform);
    mat4 rows = transpose(view.worldToClip * mat4(transform));
    // The last plane is the near one, in front of which things still cast shadows.
    vec4 planes[6] = vec4[](rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]);
    for (int p = 0; p < 6; p++) {
        if (!(p == 5 && shadow) && !(dot(planes[p], vec4(center, 1)) + dot(abs(planes[p].xyz), extent) >= 0)) {
            return;
        }
    }

    float nearest = dot(rows[3], vec4(center, 1)) - dot(abs(rows[3].xyz), extent);
    float scale = sqrt(largest(vec3(dot(transform[0], transform[0]), dot(transform[1], transform[1]), dot(transform[2], transform[2]))));
    float detail = min(pixels * scale * stretch / max(nearest, 1e-9), 1e30);
    if (shadow && (nearest > reach || pixels * scale * largest(extent) < nearest)) {
        return; // out of reach, or under two texels across, which the filter and its bias would wipe out
    }
    uint chosen = primitive.top, levels = primitive.levelCount;
    if (level != 0) {
        chosen = clamp(level - 1, chosen, levels - 1);
    }
    while (level == 0 && chosen + 1 < levels && primitive.levels[chosen + 1].error * detail <= 1) {
        chosen++;
    }
    if (!shadow) {
        want(2 * part.group, detail);
    }
    want(2 * part.group + 1, level == 0 ? detail : 1e30);

    // A group of one needs only one command, whatever its level.
    uint slot = group.size == 1 ? 0 : chosen;
    uint command = group.firstCommand + slot, first = group.firstInstance + slot * group.size;
    if (i >= count) {
        command = orderedCommand + i - count;
        first = orderedInstance + i - count;
    }
    uint place = atomicAdd(commands.commands[command].instanceCount, 1);
    if (place == 0) {
        commands.commands[command].indexCount = primitive.levels[chosen].count;
        commands.commands[command].firstIndex = primitive.levels[chosen].first;
        commands.commands[command].firstInstance = first;
    }
    Visible(view.instances).instances[first + place] = Instance(part.object | chosen << LEVEL_SHIFT, group.primitive, group.material, part.deformed);
}
