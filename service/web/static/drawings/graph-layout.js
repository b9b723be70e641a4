// Where to draw a graph's states. Without given positions this is stress majorization (Gansner, Koren and North): the
// distance between two states should match the number of edges between them. Of several starts, the tidiest wins.

import { distance, distanceToSegment, segmentsCross } from "./geometry.js";
import { layOutTree } from "./tree-layout.js";

const EDGE_LENGTH = 118;
// Screens are wide.
const WIDENING = 1.2;
const LAYERED_ROOM = 1.25;
const ROUNDS = 60;
const WORK = 40_000;
const MOST_STARTS = 24;

/** A Map from state to point. `sizeOf(state)` gives `{width, height}`. The same graph is always drawn the same. */
export function layOutGraph(graph, sizeOf) {
  const given = graph.states.map((state) => graph.positions.get(state));
  const points = given.every(Boolean) ? given : graph.layered ? inLayers(graph) : arrange(graph);
  const sizes = graph.states.map(sizeOf);
  const scale = roomyScale(points, sizes) * (graph.layered ? LAYERED_ROOM : 1);
  const places = points.map(({ x, y }) => ({ x: x * scale * (graph.layered ? 1 : WIDENING), y: y * scale }));
  pushApart(places, sizes);
  return new Map(graph.states.map((state, i) => [state, places[i]]));
}

/** How many times further apart two states must be to leave room for an edge and its cost. */
function crowding(points, sizes, i, j) {
  const [dx, dy] = [Math.abs(points[i].x - points[j].x), Math.abs(points[i].y - points[j].y)];
  return Math.min(((sizes[i].width + sizes[j].width) / 2 + 52) / dx, (sizes[i].height + 42) / dy);
}

/** The scale at which a typical state has room. To suit the most crowded would make the whole drawing tiny. */
function roomyScale(points, sizes) {
  const needs = points.map((_, i) =>
    Math.max(0, ...points.map((_, j) => crowding(points, sizes, i, j)).filter(Number.isFinite)),
  );
  const median = needs.sort((a, b) => a - b)[needs.length >> 1];
  const isSparse = sizes.every((size) => size.width < EDGE_LENGTH / 2);
  return median ? median * (isSparse ? 1.25 : 0.85) : 1;
}

function pushApart(points, sizes) {
  for (let round = 0; round < ROUNDS / 2; round++) {
    points.forEach((a, i) =>
      points.slice(0, i).forEach((b, j) => {
        if (distance(a, b) === 0) a.x += 1;
        const push = (crowding(points, sizes, i, j) - 1) / 2;
        if (push <= 0) return;
        const [dx, dy] = [(a.x - b.x) * push, (a.y - b.y) * push];
        Object.assign(a, { x: a.x + dx, y: a.y + dy });
        Object.assign(b, { x: b.x - dx, y: b.y - dy });
      }),
    );
  }
}

function arrange(graph) {
  const number = new Map(graph.states.map((state, i) => [state, i]));
  const links = graph.edges.map(({ from, to }) => [number.get(from), number.get(to)]).filter(([a, b]) => a !== b);
  const hops = allHops(number.size, links);
  const start = number.get(graph.start) ?? 0;
  const random = seeded();
  const starts = Math.max(1, Math.min(MOST_STARTS, Math.floor(WORK / (number.size ** 2 + links.length ** 2))));
  const tries = Array.from({ length: starts }, () => {
    const points = hops.map((_, i) => ({ x: hops[start][i] * random() * 2, y: random() * 4 }));
    relax(points, hops);
    return { points, faults: starts > 1 ? faults(points, links) : 0 };
  });
  const { points } = tries.reduce((best, each) => (each.faults < best.faults ? each : best));
  return widthways(points, start);
}

/** Parts that no edge joins are put a little further apart than the ends of the longest path. */
function allHops(count, links) {
  const next = Array.from({ length: count }, () => []);
  for (const [a, b] of links) {
    next[a].push(b);
    next[b].push(a);
  }
  const rows = next.map((_, source) => hopsFrom(source, next));
  const apart = Math.max(1, ...rows.map((row) => Math.max(...row.values()))) / 2 + 1;
  return rows.map((row) => next.map((_, i) => row.get(i) ?? apart));
}

function hopsFrom(source, next) {
  const hops = new Map([[source, 0]]);
  for (const [state, far] of hops) {
    for (const other of next[state]) if (!hops.has(other)) hops.set(other, far + 1);
  }
  return hops;
}

/** An AND/OR graph is drawn as the tree that first reaches each state, so that the parts of a reduction stand together. */
function inLayers({ states, edges, start }) {
  const nodes = new Map();
  for (const root of [start, ...states].filter((state) => states.includes(state))) {
    const reached = new Map(nodes.has(root) ? [] : [[root, {}]]);
    for (const [state, node] of reached) {
      nodes.set(state, node);
      for (const { from, to } of edges)
        if (from === state && !nodes.has(to) && !reached.has(to)) reached.set(to, { parent: node });
    }
  }
  const places = layOutTree([...nodes.values()], () => 1);
  return states.map((state) => places.get(nodes.get(state))).map(({ along, level }) => ({ x: along, y: level }));
}

function relax(points, hops) {
  for (let round = 0; round < ROUNDS; round++) {
    points.forEach((point, i) => {
      let [x, y, total] = [0, 0, 0];
      points.forEach((other, j) => {
        if (i === j) return;
        const weight = hops[i][j] ** -2;
        const stretch = hops[i][j] / (distance(point, other) || 1e-6);
        x += weight * (other.x + stretch * (point.x - other.x));
        y += weight * (other.y + stretch * (point.y - other.y));
        total += weight;
      });
      if (total) Object.assign(point, { x: x / total, y: y / total });
    });
  }
}

/** An edge that runs through a state misleads more than two edges that cross. */
function faults(points, links) {
  const lines = links.map(([a, b]) => [points[a], points[b]]);
  const crossings = lines.flatMap((line) => lines.filter((other) => segmentsCross(...line, ...other)));
  const grazes = lines.flatMap((line) =>
    points.filter((p) => !line.includes(p) && distanceToSegment(p, ...line) < 0.25),
  );
  const crowded = points.flatMap((p) => points.filter((q) => p !== q && distance(p, q) < 0.55));
  return crossings.length / 2 + 3 * grazes.length + crowded.length;
}

/** Turn the long axis level, with the start on the left. */
function widthways(points, start) {
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [cx, cy] = [mean((p) => p.x), mean((p) => p.y)];
  const angle =
    Math.atan2(
      2 * mean((p) => (p.x - cx) * (p.y - cy)),
      mean((p) => (p.x - cx) ** 2 - (p.y - cy) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = points.map(({ x, y }) => ({ x: (x - cx) * cos + (y - cy) * sin, y: (y - cy) * cos - (x - cx) * sin }));
  const mirror = turned[start]?.x > 0 ? -1 : 1;
  return turned.map(({ x, y }) => ({ x: x * mirror, y }));
}

function seeded() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
