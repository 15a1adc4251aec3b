// Lays out the trees on standard input with the Yoga whose folder is the first
// argument, and prints each tree's boxes in depth-first order.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { default: Yoga } = await import(pathToFileURL(process.argv[2] + "/dist/src/index.js"));
const config = Yoga.Config.create();
config.setPointScaleFactor(0);

// Yoga's constants, by the values of the Go ones.
const direction = [0, 2, 1, 3];
const justify = [0, 0, 1, 2, 0, 3, 4, 5];
const align = [0, 1, 2, 3, 4, 6, 7, 8];

function build(tree, all) {
  const n = Yoga.Node.create(config), s = tree.Style;
  all.push(n);
  n.setFlexDirection(direction[s.Direction]);
  n.setFlexWrap(s.Wrap);
  n.setJustifyContent(justify[s.Justify]);
  n.setAlignItems(align[s.AlignItems || 4]);
  n.setAlignSelf(align[s.AlignSelf]);
  n.setAlignContent(align[s.AlignContent || 1]);
  if (s.Hidden) n.setDisplay(Yoga.DISPLAY_NONE);
  if (s.Absolute) n.setPositionType(Yoga.POSITION_TYPE_ABSOLUTE);
  n.setFlexGrow(s.Grow);
  n.setFlexShrink(s.Shrink);
  if (s.Basis !== null) n.setFlexBasis(s.Basis);
  if (s.Aspect) n.setAspectRatio(s.Aspect);
  ["Width", "Height"].forEach((name, axis) => {
    if (s.Size[axis] !== null) n["set" + name](s.Size[axis]);
    if (s.Min[axis] !== null) n["setMin" + name](s.Min[axis]);
    if (s.Max[axis] !== null) n["setMax" + name](s.Max[axis]);
    n.setGap(axis, s.Gap[axis]);
  });
  for (let side = 0; side < 4; side++) {
    n.setMargin(side, s.AutoMargin[side] ? "auto" : s.Margin[side]);
    n.setPadding(side, s.Padding[side]);
    if (s.Inset[side] !== null) n.setPosition(side, s.Inset[side]);
  }
  if (tree.Words) {
    n.setMeasureFunc((width, mode) => {
      const across = mode === 0 ? tree.Words : Math.max(1, Math.min(tree.Words, Math.floor((width + 0.01) / 13)));
      return { width: 13 * across, height: 11 * Math.ceil(tree.Words / across) };
    });
  }
  (tree.Children ?? []).forEach((child, i) => n.insertChild(build(child, all), i));
  return n;
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map((tree) => {
  const all = [], root = build(tree, all);
  root.calculateLayout(undefined, undefined);
  const boxes = all.map((n) => [n.getComputedLeft(), n.getComputedTop(), n.getComputedWidth(), n.getComputedHeight()]);
  root.freeRecursive();
  return boxes;
})));
