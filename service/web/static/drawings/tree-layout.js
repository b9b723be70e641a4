// A tidy tree, after Reingold and Tilford: subtrees are pushed together until their outlines touch.

/**
 * `nodes` have a `parent` (another of them, or none) and come after it. `breadth(node)` is the room that one needs along
 * its level. Returns a Map from node to `{along, level}`. Several roots stand side by side.
 */
export function layOutTree(nodes, breadth) {
  const top = {};
  const children = new Map([top, ...nodes].map((node) => [node, []]));
  nodes.forEach((node) => children.get(node.parent ?? top).push(node));
  const [outlines, offsets] = [new Map(), new Map()];
  for (const node of [top, ...nodes].reverse()) {
    const own = children.get(node);
    const { outline, shifts } = sideBySide(own.map((child) => outlines.get(child)));
    own.forEach((child, i) => offsets.set(child, shifts[i]));
    const half = node === top ? 0 : breadth(node) / 2;
    outlines.set(node, [[-half, half], ...outline]);
  }
  const places = new Map();
  for (const node of nodes) {
    const above = places.get(node.parent) ?? { along: 0, level: -1 };
    places.set(node, { along: above.along + offsets.get(node), level: above.level + 1 });
  }
  return places;
}

/** An outline is the left and right end of each level. The result is centred between the first root and the last. */
function sideBySide(outlines) {
  const joined = [];
  const shifts = outlines.map((outline) => {
    const overlaps = outline.slice(0, joined.length).map(([left], level) => joined[level][1] - left);
    const shift = Math.max(0, ...overlaps);
    outline.forEach(([left, right], level) => (joined[level] = [joined[level]?.[0] ?? left + shift, right + shift]));
    return shift;
  });
  const middle = (shifts.at(-1) ?? 0) / 2;
  return {
    outline: joined.map((ends) => ends.map((end) => end - middle)),
    shifts: shifts.map((shift) => shift - middle),
  };
}
