"use strict";
const build = JSON.parse(document.getElementById("data").textContent);
const $ = id => document.getElementById(id);

// Strings among the children become text nodes, so a name is never markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const link = (text, onclick) => make("button", { onclick }, text);
const fact = (name, value) => make("div", {}, make("dt", {}, name), make("dd", {}, value));

function bytes(n) {
  const power = Math.min(Math.max(Math.floor(Math.log2(n || 1) / 10), 0), 4);
  return (power ? (n / 1024 ** power).toFixed(1) : n) + " " + ["B", "KiB", "MiB", "GiB", "TiB"][power];
}
const seconds = s => s >= 1 ? s.toFixed(2) + " s" : (s * 1000).toFixed(s >= 0.01 ? 0 : 1) + " ms";
const label = a => a.path + (a.variant ? " (" + a.variant + ")" : "");
const texture = t => `${t.format} ${t.width}×${t.height}`;
const psnr = t => t.psnr ? t.psnr.toFixed(1) + " dB" : "lossless";

const palette = new Map(Object.entries({
  texture: "#3b74d1", mesh: "#1f9273", audio: "#c2691b", animation: "#8a56c9", font: "#c04a7a", icon: "#178fa8", scene: "#7d8a1c", material: "#a9852a",
}));
const colour = type => palette.get(type) ?? "#6b7385";
function swatch(type) {
  const square = make("i", {});
  square.style.background = colour(type);
  return square;
}

const group = (name, parent) => ({ name, parent, children: new Map(), count: 0, stored: 0, size: 0, seconds: 0 });
function count(into, a) {
  into.count++;
  for (const field of ["stored", "size", "seconds"]) into[field] += a[field];
}

const root = group("all bundles"), types = new Map();
for (const a of build.assets) {
  if (!types.has(a.type)) types.set(a.type, group(a.type));
  count(types.get(a.type), a);
  let node = root;
  count(node, a);
  for (const part of [a.bundle || "not written", ...label(a).split("/")]) {
    if (!node.children.has(part)) node.children.set(part, group(part, node));
    count(node = node.children.get(part), a);
  }
  node.asset = a;
}
const largestFirst = nodes => [...nodes].sort((a, b) => b.stored - a.stored);

// A folder with nothing but one folder in it is shown with that folder.
function collapse(node) {
  let name = node.name;
  for (let only; node.children.size == 1 && !(only = node.children.values().next().value).asset; node = only) name += "/" + only.name;
  return [node, name];
}

// Squarified treemap (Bruls, Huizing and van Wijk, 2000): fill rows along the
// shorter side for as long as that makes their cells more square.
function squarify(nodes, x, y, w, h, place) {
  let left = nodes.reduce((sum, n) => sum + n.stored, 0);
  for (let i = 0, end; i < nodes.length && left > 0 && w * h >= 4; i = end) {
    const side = Math.min(w, h), scale = w * h / left;
    let sum = 0, worst = Infinity;
    for (end = i; end < nodes.length; end++) {
      const depth = (sum + nodes[end].stored) * scale / side;
      const ratio = Math.max(nodes[i].stored * scale / depth ** 2, depth ** 2 / (nodes[end].stored * scale));
      if (ratio > worst) break;
      worst = ratio;
      sum += nodes[end].stored;
    }
    const depth = sum * scale / side;
    let along = 0;
    for (const n of nodes.slice(i, end)) {
      const length = side * n.stored / sum;
      if (w >= h) place(n, x, y + along, depth, length); else place(n, x + along, y, length, depth);
      along += length;
    }
    if (w >= h) { x += depth; w -= depth; } else { y += depth; h -= depth; }
    left -= sum;
  }
}

// It opens on the first folder that is not nearly all one folder.
let shown = root, chosen = null;
for (let top; (top = largestFirst(shown.children.values())[0]) && !top.asset && top.stored > 0.99 * shown.stored;) shown = top;

function drawCell(first, x, y, w, h) {
  if (w < 3 || h < 3) return;
  const [node, name] = collapse(first), open = !node.asset && w > 60 && h > 44;
  const cell = make("div", { title: `${node.asset ? label(node.asset) : name}\n${bytes(node.stored)}`, className: node.asset ? "asset" : "folder" });
  if (w > 44 && h > 18) cell.append(name + (open || h < 38 ? "  " : "\n") + bytes(node.stored)); else cell.classList.add("bare");
  Object.assign(cell.style, { left: x + "px", top: y + "px", width: w + "px", height: h + "px" });
  if (node.asset) cell.style.background = colour(node.asset.type);
  cell.classList.toggle("chosen", node.asset === chosen);
  cell.onclick = () => node.asset ? choose(node.asset) : show(node);
  $("treemap").append(cell);
  if (open) squarify(largestFirst(node.children.values()), x + 3, y + 20, w - 6, h - 23, drawCell);
}

function drawTreemap() {
  $("treemap").replaceChildren();
  squarify(largestFirst(shown.children.values()), 0, 0, $("treemap").clientWidth, $("treemap").clientHeight, drawCell);
}

const row = (tag, cells) => make("tr", {}, ...cells.map(cell => make(tag, {}, cell)));

function sumTable(id, heading, nodes, total, name) {
  const rows = largestFirst(nodes).slice(0, 12).map(n => row("td", [
    name(n), n.count.toLocaleString(), bytes(n.stored), make("meter", { value: n.stored / (total || 1) }), bytes(n.size), seconds(n.seconds),
  ]));
  if (nodes.length > 12) rows.push(row("td", [`and ${nodes.length - 12} smaller`]));
  $(id).replaceChildren(row("th", [heading, "Assets", "Stored", "Share", "Loaded", "Cook time"]), ...rows);
}

function show(node) {
  shown = node;
  const trail = [];
  for (let n = node; n; n = n.parent) trail.unshift(link(n.name, () => show(n)), " / ");
  $("trail").replaceChildren(...trail.slice(0, -1));
  sumTable("folders", "Folder", [...node.children.values()], node.stored, n => link(collapse(n)[1], () => n.asset ? choose(n.asset) : show(collapse(n)[0])));
  drawTreemap();
}

function choose(a) {
  chosen = a;
  const chain = [];
  for (let at = a; at; at = build.assets[at.via]) chain.unshift(make("li", {}, link(at.path, () => choose(at))));
  const facts = [fact("Stored", `${bytes(a.stored)} in ${a.bundle || "no bundle"}`), fact("Loaded", bytes(a.size)), fact("Cook time", seconds(a.seconds))];
  if (a.texture) facts.push(fact("Texture", `${texture(a.texture)}, ${a.texture.mips} mips, ${psnr(a.texture)}`));
  if (a.source) facts.push(fact("Source", a.source));
  $("selected").replaceChildren(make("h2", {}, swatch(a.type), label(a).split("/").pop()), make("dl", {}, ...facts, fact("Ships because", a.via < 0 ? "it is a root" : make("ol", {}, ...chain))));
  drawTreemap();
}

const columns = [
  { name: "Asset", key: label, cell: a => link(label(a), () => { choose(a); $("selected").scrollIntoView({ block: "nearest" }); }) },
  { name: "Type", key: a => a.type, cell: a => a.type },
  { name: "Format", key: a => a.texture ? texture(a.texture) : "~", cell: a => a.texture ? texture(a.texture) : "" },
  { name: "PSNR", key: a => a.texture?.psnr || Infinity, cell: a => a.texture ? make("span", { className: a.texture.psnr && a.texture.psnr < 35 ? "low" : "" }, psnr(a.texture)) : "" },
  { name: "Stored", key: a => -a.stored, cell: a => bytes(a.stored) },
  { name: "Loaded", key: a => -a.size, cell: a => bytes(a.size) },
  { name: "Cook time", key: a => -a.seconds, cell: a => seconds(a.seconds) },
];
let order = columns[4], limit = 100;

function listAssets() {
  const words = $("filter").value.toLowerCase().split(/\s+/);
  const found = build.assets.filter(a => words.every(word => `${label(a)} ${a.type} ${a.texture?.format ?? ""}`.toLowerCase().includes(word)));
  found.sort((a, b) => order.key(a) < order.key(b) ? -1 : +(order.key(a) > order.key(b)));
  const rows = found.slice(0, limit).map(a => row("td", columns.map(c => c.cell(a))));
  if (found.length > limit) rows.push(row("td", [link(`Show more of ${found.length.toLocaleString()}`, () => { limit *= 3; listAssets(); })]));
  $("assets").replaceChildren(row("th", columns.map(c => link(c.name + (c == order ? " ▾" : ""), () => { order = c; listAssets(); }))), ...rows);
}

$("summary").append(
  fact("Bundles", build.bytes ? bytes(build.bytes) : "not written"), fact("Assets", root.count.toLocaleString()), fact("Quality", build.quality),
  fact("Cooked / cached", `${build.cooked.toLocaleString()} / ${build.cached.toLocaleString()}`), fact("This cook", seconds(build.seconds)), fact("All actions", seconds(root.seconds)));
$("problems").hidden = !build.problems.length;
$("problems").firstChild.append(`Diagnostics: ${build.problems.length}`);
$("problems").lastChild.append(build.problems.join("\n"));
$("legend").append(...largestFirst(types.values()).map(t => make("span", {}, swatch(t.name), t.name)));
sumTable("types", "Type", [...types.values()], root.stored, t => make("span", {}, swatch(t.name), t.name));
$("filter").oninput = listAssets;
addEventListener("resize", drawTreemap);
show(shown);
listAssets();
if (root.count) choose(largestFirst(build.assets)[0]);
