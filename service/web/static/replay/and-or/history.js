// What an AND/OR search has found out about each state, and when.

import { countUpTo } from "../tree-history.js";

const MARKS = { enter: "open", expand: "expanded", solved: "solved", failed: "failed" };

export class AndOrHistory {
  #labels = new Map();

  add({ index, type, state, cost, marked, revised = [] }) {
    this.#label(state, { index, mark: MARKS[type], cost, marked });
    for (const each of revised) this.#label(each.state, { ...each, index, mark: each.solved ? "solved" : "expanded" });
  }

  #label(state, label) {
    if (!this.#labels.get(state)?.push(label)) this.#labels.set(state, [label]);
  }

  /** `{mark, cost, marked}`, or nothing for a state that the search has not reached. */
  labelAt(state, index) {
    const labels = this.#labels.get(state) ?? [];
    return labels[countUpTo(labels, "index", index) - 1];
  }

  states() {
    return [...this.#labels.keys()];
  }
}
