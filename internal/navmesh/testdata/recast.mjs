// Bakes the triangles on standard input with Recast, for the default agent, and prints its detail mesh.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const load = (name) => import(pathToFileURL(`${process.argv[2]}/${name}/dist/index.mjs`));
const { init, getNavMeshPositionsAndIndices } = await load("core");
const { generateSoloNavMesh } = await load("generators");
await init();
const level = JSON.parse(readFileSync(0, "utf8"));
const config = {
  cs: 0.1, ch: 0.05, walkableRadius: 4, walkableHeight: 36, walkableClimb: 7, walkableSlopeAngle: 50,
  minRegionArea: 10, maxEdgeLen: 128, detailSampleDist: 6, detailSampleMaxError: 3,
};
const before = process.cpuUsage();
const { navMesh, error } = generateSoloNavMesh(level.Positions, level.Indices, config);
const { user, system } = process.cpuUsage(before);
if (!navMesh) throw new Error(error);
const [Positions, Indices] = getNavMeshPositionsAndIndices(navMesh);
console.log(JSON.stringify({ Positions, Indices, Microseconds: user + system }));
