// Points are {x, y}, and boxes are {x, y, width, height} from their top left.

const LONGEST_LABEL = 22;

export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function between(a, b, share) {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}

/** The box round things that have a centre, a width and a height. */
export function boundsOf(things, margin = 0) {
  const span = (axis, size) => {
    const low = Math.min(...things.map((thing) => thing[axis] - (thing[size] ?? 0) / 2)) - margin;
    const high = Math.max(...things.map((thing) => thing[axis] + (thing[size] ?? 0) / 2)) + margin;
    return things.length ? [low, high - low] : [0, 1];
  };
  const [[x, width], [y, height]] = [span("x", "width"), span("y", "height")];
  return { x, y, width, height };
}

/** Where a line from a pill's centre towards `target` leaves the pill, `gap` away from its outline. */
export function rim(pill, target, gap = 0) {
  const radius = pill.height / 2 + gap;
  const straight = Math.max(0, (pill.width - pill.height) / 2);
  const length = distance(pill, target) || 1;
  const [dx, dy] = [Math.abs(target.x - pill.x) / length, Math.abs(target.y - pill.y) / length];
  const hitsSide = radius * dx <= straight * dy;
  const reach = hitsSide ? radius / dy : straight * dx + Math.sqrt(radius ** 2 - (straight * dy) ** 2);
  return between(pill, target, (reach || 0) / length);
}

export function segmentsCross(a, b, c, d) {
  const side = (p, q, r) => Math.sign((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x));
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

export function distanceToSegment(point, a, b) {
  const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / (distance(a, b) ** 2 || 1);
  return distance(point, between(a, b, Math.max(0, Math.min(1, along))));
}

export function translate({ x, y }) {
  return `translate(${x.toFixed(1)} ${y.toFixed(1)})`;
}

/** A name that is short enough to draw. */
export function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
}

/** An estimate, so that a drawing can be laid out before it is in the document or its font has come. */
export function textWidth(text, size) {
  const ems = (letter) =>
    /[ijl.,:;()'| ]/.test(letter) ? 0.33 : /[mwMW]/.test(letter) ? 0.92 : /[A-Z\d]/.test(letter) ? 0.68 : 0.58;
  return [...text].reduce((sum, letter) => sum + ems(letter), 0) * size;
}
