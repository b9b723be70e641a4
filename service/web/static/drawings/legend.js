// The marks that a state or a node can carry. Each differs from the others in outline or fill, not only in hue.

import { h, svg } from "../core/dom.js";
import { texts } from "../core/i18n.js";
import { pill } from "./graph-scene.js";

export const markName = texts({
  current: ["current", "đang xét"],
  frontier: ["on the frontier", "đang chờ"],
  expanded: ["expanded", "đã phát triển"],
  path: ["on the path", "trên đường đi"],
  dropped: ["dropped", "bị loại"],
  goal: ["goal", "đích"],
  open: ["being searched", "đang duyệt"],
  done: ["has its value", "đã có giá trị"],
  pruned: ["cut off", "bị cắt"],
  solved: ["solved", "giải được"],
  failed: ["unsolvable", "không giải được"],
  right: ["right", "đúng"],
  wrong: ["wrong", "sai"],
});

export function legend(marks) {
  const size = { width: 30, height: 30 };
  const sample = (mark) =>
    svg(
      "svg",
      { viewBox: "-22 -22 44 44", "aria-hidden": "true" },
      svg("g", { class: ["state", mark] }, mark === "goal" && pill(size, 5, "ring"), pill(size)),
    );
  return h(
    "ul",
    { class: "legend" },
    marks.map((mark) => h("li", sample(mark), markName(mark))),
  );
}
