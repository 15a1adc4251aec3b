// Prints, as JSON, seeded data that meshoptimizer has encoded, with what its own
// decoder makes of each stream. The argument is the package's folder.
import { pathToFileURL } from 'node:url';

const { MeshoptEncoder: encoder, MeshoptDecoder: decoder } = await import(pathToFileURL(process.argv[2] + '/index.js'));
await Promise.all([encoder.ready, decoder.ready]);

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const below = (n) => Math.floor(random() * n);
const bytes = (a) => new Uint8Array(a.buffer);
const streams = [];

function add(Mode, Filter, Count, Stride, packed) {
  const want = new Uint8Array(Count * Stride);
  decoder.decodeGltfBuffer(want, Count, Stride, packed, Mode, Filter);
  streams.push({ Mode, Filter, Count, Stride, Packed: Buffer.from(packed).toString('base64'), Want: Buffer.from(want).toString('base64') });
}

// Each channel walks in its own way, so that the encoder has a use for every mode.
function walk(count, stride) {
  const view = new DataView(new ArrayBuffer(count * stride));
  for (let c = 0; c < stride; c += 4) {
    const kind = below(5), step = 2 ** below(9), shift = below(8);
    for (let i = 0, x = below(1e9); i < count; i++) {
      if (kind == 0) x += random() < 0.1 ? below(step) : 0;
      if (kind == 1) x += (below(step) - step / 2) * 65537;
      if (kind == 2) x ^= below(256) << (shift + 4);
      if (kind == 3) x = below(2 ** 32);
      view.setInt32(i * stride + c, x, true);
    }
  }
  return bytes(view);
}

for (const stride of [4, 8, 12, 36, 64, 256])
  for (const count of [1, 15, 16, 17, 257, 700])
    for (const version of [0, 1]) add('ATTRIBUTES', 'NONE', count, stride, encoder.encodeVertexBufferLevel(walk(count, stride), count, stride, 3, version));

for (let round = 0; round < 12; round++) {
  const side = 2 + below(20), grid = [];
  for (let v = 0; v < side * (side - 1); v++) if ((v + 1) % side) grid.push(v, v + 1, v + side, v + 1, v + side + 1, v + side);
  let list = Uint32Array.from(grid, (v) => (random() < (round % 3) * 0.1 ? below(side * side) : v));
  if (round % 2) encoder.reorderMesh(list, true, round % 4 == 1);
  list = Uint32Array.of(...list, ...list, 60000, 7, 59999); // Starting over restarts the numbering.
  for (const typed of [Uint16Array.from(list), list.map((v) => (round == 5 ? v * 9001 : v))])
    for (const mode of ['TRIANGLES', 'INDICES'])
      add(mode, 'NONE', list.length, typed.BYTES_PER_ELEMENT, encoder.encodeGltfBuffer(bytes(typed), list.length, typed.BYTES_PER_ELEMENT, mode));
}

const count = 500;
const fill = (make) => Float32Array.from(Array.from({ length: count }, make).flat());
const unit = (n) => {
  const v = Array.from({ length: n }, () => random() - 0.5);
  return v.map((x) => x / Math.hypot(...v));
};
const filtered = (filter, stride, data) => add('ATTRIBUTES', filter, count, stride, encoder.encodeGltfBuffer(data, count, stride, 'ATTRIBUTES', 1));
for (const [stride, bits] of [[4, 4], [4, 8], [8, 10], [8, 16]]) {
  filtered('OCTAHEDRAL', stride, encoder.encodeFilterOct(fill(() => [...unit(3), below(2) * 2 - 1]), count, stride, bits));
  filtered('COLOR', stride, encoder.encodeFilterColor(fill(() => [random(), random(), random(), random()]), count, stride, bits));
  filtered('QUATERNION', 8, encoder.encodeFilterQuat(fill(() => unit(4)), count, 8, bits));
  filtered('EXPONENTIAL', 12, encoder.encodeFilterExp(fill(() => unit(3).map((x) => x * 10 ** (below(20) - 10))), count, 12, bits + 8));
}
console.log(JSON.stringify(streams));
