// The heap of bench/physics.go, on Jolt's own JavaScript binding. It times bare steps, with no
// contact listener and no reading of poses, and prints CPU and wall nanoseconds and the sum of
// the boxes' coordinates a step later.
import { pathToFileURL } from 'node:url';

const [count, warm, timed] = process.argv.slice(3).map(Number);
const J = await (await import(pathToFileURL(process.argv[2]))).default();

const still = 0, moving = 1;
const pairs = new J.ObjectLayerPairFilterTable(2), trees = new J.BroadPhaseLayerInterfaceTable(2, 2);
pairs.EnableCollision(still, moving);
pairs.EnableCollision(moving, moving);
for (const layer of [still, moving]) trees.MapObjectToBroadPhaseLayer(layer, new J.BroadPhaseLayer(layer));
const settings = new J.JoltSettings();
settings.mObjectLayerPairFilter = pairs;
settings.mBroadPhaseLayerInterface = trees;
settings.mObjectVsBroadPhaseLayerFilter = new J.ObjectVsBroadPhaseLayerFilterTable(trees, 2, pairs, 2);
const jolt = new J.JoltInterface(settings), bodies = jolt.GetPhysicsSystem().GetBodyInterfaceNoLock();

function box(at, half, motion, layer) {
  const c = new J.BodyCreationSettings(new J.BoxShape(new J.Vec3(...half), 0.05, null), new J.RVec3(...at), new J.Quat(0, 0, 0, 1), motion, layer);
  c.mFriction = 0.5;
  c.mAllowSleeping = false;
  c.mOverrideMassProperties = J.EOverrideMassProperties_CalculateInertia;
  c.mMassPropertiesOverride.mMass = 10;
  const body = bodies.CreateBody(c);
  bodies.AddBody(body.GetID(), J.EActivation_Activate);
  return body;
}

box([0, -0.5, 0], [100, 0.5, 100], J.EMotionType_Static, still);
const boxes = Array.from({ length: count }, (_, i) => {
  const level = Math.floor(i / 100);
  return box([1.25 * (i % 10) + 0.375 * level, 1 + 1.5 * level, 1.25 * (Math.floor(i / 10) % 10) + 0.25 * level], [0.5, 0.5, 0.5], J.EMotionType_Dynamic, moving);
});
jolt.GetPhysicsSystem().OptimizeBroadPhase();

const play = steps => { for (let i = 0; i < steps; i++) jolt.Step(1 / 60, 1); };
play(warm);
const cpuBefore = process.cpuUsage(), wallBefore = process.hrtime.bigint();
play(timed);
const wall = process.hrtime.bigint() - wallBefore, cpu = process.cpuUsage(cpuBefore);
play(1);
let sum = 0;
for (const body of boxes) {
  const p = body.GetPosition();
  sum = sum + p.GetX() + p.GetY() + p.GetZ();
}
console.log(`${1000 * (cpu.user + cpu.system)} ${wall} ${sum}`);
