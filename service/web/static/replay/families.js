// How each family of search is replayed.
//
// A view is `{title, element, marks?, aside?, show(moment), showAnswer?()}`: `marks` go into its legend, and `showAnswer`
// draws a run that has no steps. `problem` is undefined if it was a stored one and has been deleted.

import { AndOrHistory } from "./and-or/history.js";
import { andOrColumns, andOrView } from "./and-or/views.js";
import { GameHistory } from "./games/history.js";
import { gameColumns, gameTree, lineView, positionView } from "./games/views.js";
import { pathColumns } from "./paths/columns.js";
import { frontierView } from "./paths/frontier.js";
import { PathHistory } from "./paths/history.js";
import { treeView } from "./paths/tree.js";
import { worldView } from "./paths/world.js";

const FAMILIES = {
  path: {
    newHistory: (run) => new PathHistory(run.rules),
    drawings: (run, problem) => [problem && worldView(run, problem), treeView(run, problem)],
    list: frontierView,
    columns: pathColumns,
  },
  game: {
    newHistory: () => new GameHistory(),
    drawings: (run, problem) => [
      problem && run.kind !== "game_tree" && positionView(run, problem),
      gameTree(run, problem),
    ],
    list: lineView,
    columns: gameColumns,
  },
  and_or: {
    newHistory: () => new AndOrHistory(),
    drawings: (run, problem) => [problem && andOrView(run, problem)],
    columns: andOrColumns,
  },
};

export function familyOf(catalogue, kind) {
  const name = catalogue.algorithms.find((each) => each.kinds.includes(kind)).family;
  return { name, ...FAMILIES[name] };
}
