// Prints, as JSON, the poses that three.js gives each clip of some glTF files.
// Usage: node poses.mjs THREE_FOLDER FILE...
import {readFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {pathToFileURL} from 'node:url';

const [folder, ...files] = process.argv.slice(2);
const THREE = await import(pathToFileURL(join(folder, 'build/three.module.js')));
const {GLTFLoader} = await import(pathToFileURL(join(folder, 'examples/jsm/loaders/GLTFLoader.js')));
globalThis.self = globalThis;

// Buffers are read here, and images not at all, so that the loader needs no browser.
function offline(file) {
  return parser => {
    const load = parser.loadBuffer.bind(parser);
    parser.loadBuffer = i => {
      const uri = parser.json.buffers[i].uri;
      if (uri === undefined) return load(i);
      const data = uri.startsWith('data:') ? Buffer.from(uri.split(',')[1], 'base64') : readFileSync(join(dirname(file), uri));
      return Promise.resolve(new Uint8Array(data).buffer);
    };
    return {name: 'offline', loadMaterial: () => Promise.resolve(new THREE.MeshBasicMaterial())};
  };
}

const out = [];
for (const file of files) {
  const gltf = await new GLTFLoader().register(offline(file)).parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
  const json = gltf.parser.json, nodes = [];
  const visit = async (i, depth) => {
    nodes.push({name: json.nodes[i].name, depth, n: await gltf.parser.getDependency('node', i)});
    for (const child of json.nodes[i].children ?? []) await visit(child, depth + 1);
  };
  for (const i of json.scenes[json.scene ?? 0].nodes) await visit(i, 1);

  const poses = [];
  // Each of clips plays at an equal weight.
  const sample = (clips, time) => {
    const mixer = new THREE.AnimationMixer(gltf.scene);
    for (const i of clips) mixer.clipAction(gltf.animations[i]).setEffectiveWeight(1 / clips.length).play();
    mixer.update(time);
    gltf.scene.updateMatrixWorld(true);
    poses.push({clips: clips.map(i => json.animations[i].name ?? ''), time, nodes: nodes.map(({name, depth, n}) => ({
      name, depth,
      matrix: [...n.matrixWorld.elements],
      weights: [...(n.morphTargetInfluences ?? n.children[0]?.morphTargetInfluences ?? [])],
    }))});
    mixer.stopAllAction();
  };
  gltf.animations.forEach((clip, i) => {
    for (const share of [0, 0.137, 0.41, 0.652, 0.93, 1.31]) sample([i], Math.fround(share * clip.duration));
    if (i > 0) sample([i - 1, i], 0.21);
  });
  out.push(poses);
}
console.log(JSON.stringify(out));
