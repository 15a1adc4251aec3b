#version 460
#extension GL_EXT_samplerless_texture_functions : require
// Draws a grid on a plane through the origin, where no solid surface hides it. Each
// pixel shows the two powers of ten that suit its size, so the grid has no end.

layout(local_size_x = 8, local_size_y = 8) in;

layout(push_constant) uniform Parameters {
    vec4 origin;  // w is 1 for a perspective
    vec4 right;   // to the view's edge, at a distance of one; w is the near plane
    vec4 up;      // w is the far plane
    vec4 forward; // w is the axis that the plane lies across
};
layout(set = 1, binding = 0) uniform texture2D radiance;
layout(set = 1, binding = 1) uniform texture2D depths;
layout(set = 1, binding = 4, rgba16f) uniform writeonly image2D result;

const vec3 AXES[3] = vec3[](vec3(0.9, 0.06, 0.06), vec3(0.12, 0.6, 0.06), vec3(0.06, 0.2, 1));

// meet returns where a pixel's ray meets the plane, and how far along the camera's axis.
vec4 meet(vec2 pixel, int axis) {
    vec2 clip = (pixel / imageSize(result) * 2 - 1) * vec2(1, -1);
    vec3 side = right.xyz * clip.x + up.xyz * clip.y;
    vec3 from = origin.xyz + side * (1 - origin.w), along = forward.xyz + side * origin.w;
    float distance = -from[axis] / along[axis];
    return vec4(from + along * distance, distance);
}

// lines is how much of a pixel the lines of a spacing cover. Those that crowd fade out.
float lines(vec2 at, vec2 pixel, float spacing) {
    vec2 away = abs(fract(at / spacing + 0.5) - 0.5) * spacing / pixel;
    vec2 cover = clamp(1 - away, 0, 1) * smoothstep(3, 24, spacing / pixel);
    return max(cover.x, cover.y);
}

void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(p, imageSize(result)))) {
        return;
    }
    vec4 color = texelFetch(radiance, p, 0);
    int axis = int(forward.w), u = (axis + 1) % 3, v = (axis + 2) % 3;
    vec4 here = meet(p + 0.5, axis);
    vec4 step = abs(meet(p + vec2(1.5, 0.5), axis) - here) + abs(meet(p + vec2(0.5, 1.5), axis) - here);
    float depth = texelFetch(depths, p, 0).x;
    float solid = depth == 0 ? 1e30 : origin.w == 1 ? right.w / depth : mix(up.w, right.w, depth);
    // A floor that lies on the plane shows the grid, however its depth was jittered.
    if (here.w > 0 && here.w < 1e7 && here.w - step.w - here.w * 1e-5 < solid) {
        vec2 at = vec2(here[u], here[v]), pixel = max(vec2(step[u], step[v]), 1e-9);
        float height = origin.w == 1 ? abs(origin[axis]) : length(up.xyz);
        float level = log(max(height, 0.1) * 2) / log(10) - 1, spacing = pow(10, floor(level));
        float cover = max(lines(at, pixel, spacing) * 0.3 * (1 - fract(level)) * (1 - fract(level)), lines(at, pixel, spacing * 10) * mix(0.5, 0.3, fract(level)));
        cover = max(cover, lines(at, pixel, spacing * 100) * 0.5);
        float fade = origin.w == 1 ? smoothstep(0.02, 0.25, height / length(here.xyz - origin.xyz)) : 1;
        // Light on what is dark, and dark on what is light.
        vec3 ink = vec3(dot(color.rgb, vec3(1.0 / 3)) > 0.2 ? 0.02 : 0.3);
        color.rgb = mix(color.rgb, ink, cover * fade * 0.7);
        vec2 onAxis = clamp(1.3 - abs(at) / pixel, 0, 1) * fade * 0.6;
        color.rgb = mix(mix(color.rgb, AXES[v] * 0.6, onAxis.x), AXES[u] * 0.6, onAxis.y);
    }
    imageStore(result, p, color);
}
