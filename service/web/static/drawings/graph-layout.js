// Where to draw a graph's states. Without given positions this is stress majorization (Gansner, Koren and North): the
// distance between two states should match the number of edges between them. Of several starts, the tidiest wins.

import { distance, distanceToSegment, segmentsCross } from "./geometry.js";

const EDGE_LENGTH = 118;
const ROUNDS = 60;
const WORK = 40_000;
const MOST_STARTS = 24;

/** A Map from state to point. `sizeOf(state)` gives `{width, height}`. The same graph is always drawn the same. */
export function layOutGraph(graph, sizeOf) {
  const given = graph.states.map((state) => graph.positions.get(state));
  const points = given.every(Boolean) ? given : arrange(graph);
  const scale = roomyScale(points, graph.states.map(sizeOf));
  return new Map(graph.states.map((state, i) => [state, { x: points[i].x * scale, y: points[i].y * scale }]));
}

/** Near neighbours get room for an edge and its cost, and no two states overlap unless they nearly coincide. */
function roomyScale(points, sizes) {
  const needed = (i, j) => {
    const [dx, dy] = [Math.abs(points[i].x - points[j].x), Math.abs(points[i].y - points[j].y)];
    return Math.min(((sizes[i].width + sizes[j].width) / 2 + 44) / dx, (sizes[i].height + 40) / dy);
  };
  const needs = points.map((_, i) => Math.max(0, ...points.map((_, j) => needed(i, j)).filter(Number.isFinite)));
  needs.sort((a, b) => a - b);
  const median = needs[needs.length >> 1];
  if (!median) return 1;
  const isSparse = sizes.every((size) => size.width < EDGE_LENGTH / 2);
  return Math.min(2 * median, Math.max(needs.at(-1), isSparse ? 1.3 * median : 0));
}

function arrange(graph) {
  const number = new Map(graph.states.map((state, i) => [state, i]));
  const links = graph.edges.map(({ from, to }) => [number.get(from), number.get(to)]).filter(([a, b]) => a !== b);
  const hops = allHops(number.size, links);
  const start = number.get(graph.start) ?? 0;
  const levels = graph.layered ? levelsFrom(start, number.size, links) : null;
  const random = seeded();
  const starts = Math.max(1, Math.min(MOST_STARTS, Math.floor(WORK / (number.size ** 2 + links.length ** 2))));
  const tries = Array.from({ length: starts }, () => {
    const points = hops.map((_, i) => ({ x: hops[start][i] * random() * 2, y: levels?.[i] ?? random() * 4 }));
    relax(points, hops, Boolean(levels));
    return { points, faults: starts > 1 ? faults(points, links) : 0 };
  });
  const { points } = tries.reduce((best, each) => (each.faults < best.faults ? each : best));
  return levels ? inReadingOrder(points, links) : widthways(points, start);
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

function levelsFrom(start, count, links) {
  const next = Array.from({ length: count }, () => []);
  links.forEach(([a, b]) => next[a].push(b));
  const hops = hopsFrom(start, next);
  return next.map((_, i) => hops.get(i) ?? 0);
}

function relax(points, hops, keepLevels) {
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
      if (total) Object.assign(point, keepLevels ? { x: x / total } : { x: x / total, y: y / total });
    });
  }
}

/** An edge that runs through a state misleads more than two edges that cross. */
function faults(points, links) {
  const lines = links.map(([a, b]) => [points[a], points[b]]);
  const crossings = lines.flatMap((line) => lines.filter((other) => segmentsCross(...line, ...other)));
  const grazes = lines.flatMap((line) => points.filter((p) => !line.includes(p) && distanceToSegment(p, ...line) < 0.25));
  const crowded = points.flatMap((p) => points.filter((q) => p !== q && distance(p, q) < 0.55));
  return crossings.length / 2 + 3 * grazes.length + crowded.length;
}

/** Turn the long axis level, with the start on the left. Screens are wide, so stretch it a little too. */
function widthways(points, start) {
  const mean = (of) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [cx, cy] = [mean((p) => p.x), mean((p) => p.y)];
  const angle = Math.atan2(2 * mean((p) => (p.x - cx) * (p.y - cy)), mean((p) => (p.x - cx) ** 2 - (p.y - cy) ** 2)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const turned = points.map(({ x, y }) => ({ x: (x - cx) * cos + (y - cy) * sin, y: (y - cy) * cos - (x - cx) * sin }));
  const stretch = turned[start]?.x > 0 ? -1.15 : 1.15;
  return turned.map(({ x, y }) => ({ x: x * stretch, y }));
}

/** Mirror a layered drawing if its first edge is not on the left. */
function inReadingOrder(points, links) {
  const siblings = links.filter(([from]) => from === links[0][0]).map(([, to]) => points[to].x);
  return siblings[0] > siblings.at(-1) ? points.map(({ x, y }) => ({ x: -x, y })) : points;
}

function seeded() {
  let state = 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}
