// The drawing of a search tree. A node is its state's name, or for sliding tiles the board itself.

import { svg } from "../core/dom.js";
import { boundsOf, shortened, translate } from "./geometry.js";
import { pill, stateSize } from "./graph-scene.js";
import { paint } from "./pictures.js";
import { layOutTree } from "./tree-layout.js";
import { viewport } from "./viewport.js";

const GAP = 12;
const BRANCH = 40;
const BOARD = 84;
const ROOMY_HEIGHT = 450;

/**
 * Returns `{element, show(nodes, look, {focus, isPart})}`. Nodes are `{name, parent}`, parents first. `look(node)` gives
 * `{mark, edge, badge}`, or null for a node that only keeps its place.
 */
export function drawSearchTree(label, problem) {
  const view = viewport(label, { least: 0.62, most: 1.15 });
  const isBoard = problem?.kind === "sliding_tiles";

  function show(nodes, look, { focus, isPart }) {
    const shapes = new Map();
    for (const node of nodes) {
      shapes.set(node, {
        name: node.name,
        parent: shapes.get(node.parent),
        look: look(node),
        ...(isBoard ? { width: BOARD, height: BOARD } : stateSize(node.name)),
      });
    }
    const all = [...shapes.values()];
    const isLevel = arrange(all, view.shape());
    const born = all.filter((shape) => shape.look);
    const content = [
      born.map((shape) => shape.parent && drawBranch(shape, isLevel)),
      born.map((shape) => drawNode(shape, isLevel, isBoard && paint(problem, shape.name))),
    ];
    view.show(svg("g", { class: "search-tree" }, content), boundsOf(born, 26), { isPart });
    if (shapes.has(focus)) view.follow(shapes.get(focus));
  }

  return { element: view.element, show };
}

/** Place a tree from the top down, unless it fits a window of this shape far better lying level. Returns whether it lies level. */
function arrange(shapes, windowShape) {
  const widest = Math.max(...shapes.map((shape) => shape.width));
  const placed = (breadth, place) =>
    [...layOutTree(shapes, breadth)].map(([shape, spot]) => ({ ...shape, ...place(spot, shape) }));
  const upright = placed(
    (shape) => shape.width + GAP,
    ({ along, level }, { height }) => ({ x: along, y: level * (height + BRANCH) }),
  );
  const lying = placed(
    (shape) => shape.height + 2.4 * GAP,
    ({ along, level }) => ({ x: level * (widest + BRANCH), y: along }),
  );
  const extent = ({ width, height }) => Math.max(width / windowShape, height);
  const isLevel = extent(boundsOf(lying)) * 1.3 < extent(boundsOf(upright)) && extent(boundsOf(upright)) > ROOMY_HEIGHT;
  (isLevel ? lying : upright).forEach(({ x, y }, i) => Object.assign(shapes[i], { x, y }));
  return isLevel;
}

function drawBranch({ x, y, width, height, parent, look }, isLevel) {
  const d = isLevel
    ? `M${parent.x + parent.width / 2} ${parent.y}L${x - width / 2} ${y}`
    : `M${parent.x} ${parent.y + height / 2}L${x} ${y - height / 2}`;
  return svg("g", { class: ["edge", look.edge] }, svg("path", { class: "line", d }));
}

function drawNode(shape, isLevel, board) {
  const { name, look, height } = shape;
  // The key goes on the side of the branch that is free.
  const side = isLevel || !shape.parent ? null : shape.parent.x > shape.x ? "before" : "after";
  return svg(
    "g",
    { class: ["state", look.mark], transform: translate(shape), "data-state": name },
    svg("title", name),
    board ? drawBoard(board) : [pill(shape), svg("text", { class: "name" }, shortened(name))],
    svg("text", { class: ["badge-text", side], x: { before: -6, after: 6 }[side], y: -height / 2 - 12 }, look.badge),
  );
}

function drawBoard({ width, height, content }) {
  const scale = (BOARD - 12) / Math.max(width, height);
  return [
    svg("rect", { class: "body", x: -BOARD / 2, y: -BOARD / 2, width: BOARD, height: BOARD, rx: 8 }),
    svg("g", { class: "picture", transform: `scale(${scale}) translate(${-width / 2} ${-height / 2})` }, content),
  ];
}
