// What mesh.vert hands to a fragment shader. The includer defines VARYING as in or out.
layout(location = 0) VARYING vec3 worldPosition;
layout(location = 1) VARYING vec3 worldNormal;  // zero for points and lines without normals
layout(location = 2) VARYING vec4 worldTangent; // zero without texture coordinates
layout(location = 3) VARYING vec4 coordinates;  // the two sets that the material uses
layout(location = 4) VARYING vec4 vertexColor;
layout(location = 5) VARYING vec3 previousClip; // x, y and w, a frame ago
layout(location = 6) flat VARYING uint materialOffset;
layout(location = 7) flat VARYING uint objectAndLevel;
