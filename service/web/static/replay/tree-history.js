// The tree that a search grows. Each node knows the step at which it was born, so that the tree can be read as it stood
// at any step, without going through the steps again.

const MOST_NODES = 70;
const ANCESTORS = 3;
const SIBLINGS = 7;

export class TreeHistory {
  /** A search that starts afresh starts a new pass, with a tree of its own. */
  passes = [];
  #byId = new Map();

  startPass(from) {
    this.#byId = new Map();
    this.passes.push({ from, nodes: [], named: new Map(), expanded: [] });
  }

  passAt(index) {
    return this.passes[Math.max(0, countUpTo(this.passes, "from", index) - 1)];
  }

  /** A node of the latest pass. */
  find(id) {
    return this.#byId.get(id);
  }

  grow(node) {
    const { nodes, named } = this.passes.at(-1);
    node.children = [];
    node.parent?.children.push(node);
    nodes.push(node);
    if (!named.get(node.name)?.push(node)) named.set(node.name, [node]);
    this.#byId.set(node.id, node);
    return node;
  }

  /**
   * The nodes to draw, parents first: `{nodes, isPart}`. A small tree comes with the nodes that are not yet born, so
   * that nothing moves as it grows. Of a large one there is only the family of `current`.
   */
  excerpt(index, current, most = MOST_NODES) {
    const { nodes } = this.passAt(index);
    if (nodes.length <= most) return { nodes };
    const born = countUpTo(nodes, "born", index);
    if (born <= most / 2 || !current) return { nodes: nodes.slice(0, Math.min(Math.max(born, 1), most)) };
    const line = lineTo(current, ANCESTORS + 1);
    const families = line.flatMap((node, i) => {
      const children = node.children.slice(0, countUpTo(node.children, "born", index));
      const middle = line[i + 1] ? children.indexOf(line[i + 1]) : children.length;
      const first = Math.max(0, Math.min(middle - (SIBLINGS >> 1), children.length - SIBLINGS));
      return children.slice(first, first + SIBLINGS);
    });
    return { nodes: [line[0], ...families], isPart: true };
  }
}

/** A node and its ancestors, from the top down: at most `most` in all. */
export function lineTo(node, most) {
  const line = [];
  for (let each = node; each && line.length < most; each = each.parent) line.push(each);
  return line.reverse();
}

/** How many items of a list that is sorted by `key` have it at most `value`. */
export function countUpTo(list, key, value) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle][key] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
