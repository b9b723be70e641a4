// Why the engine made a move: what its search said of each move that it had.

import { h } from "../../core/dom.js";
import { number, texts } from "../../core/i18n.js";
import { button } from "../../ui/buttons.js";
import { attempt } from "../../ui/forms.js";
import { moveName } from "./board.js";
import { traceMove } from "./match.js";

const t = texts({
  title: ["Why it moved", "Vì sao máy đi như vậy"],
  waiting: [
    "After each of its moves, the engine shows here what it saw.",
    "Sau mỗi nước đi, máy sẽ cho biết ở đây nó đã tính những gì.",
  ],
  wins: [
    "With this move it wins within {n} {n|move|moves}, whatever you do.",
    "Với nước này, máy thắng trong vòng {n} nước dù bạn đi thế nào.",
  ],
  loses: [
    "If you play well it loses. This move holds out longest: {n} {n|move|moves}.",
    "Nếu bạn đi đúng, máy sẽ thua. Nước này cầm cự lâu nhất: {n} nước.",
  ],
  draws: [
    "With best play the game is a draw, and this move keeps it so.",
    "Nếu hai bên đi tối ưu thì ván này hòa, và nước này giữ được thế hòa.",
  ],
  guesses: [
    "It cannot see the end. Looking {n} {n|move|moves} ahead, no move has a better estimate than this one's {value}.",
    "Máy chưa thấy được kết cục. Tính trước {n} nước, không nước nào có đánh giá cao hơn {value} của nước này.",
  ],
  expects: ["It expects: {line}", "Máy dự tính: {line}"],
  visited: ["It visited {n} {n|position|positions}.", "Máy đã duyệt {n} thế cờ."],
  move: ["Move", "Nước đi"],
  value: ["Value for the engine", "Giá trị đối với máy"],
  scale: [
    "1 is a win and −1 a loss. ≤ marks a move that was cut off once it could be no better.",
    "1 là thắng, −1 là thua. Dấu ≤ chỉ nước bị cắt khi biết nó không thể tốt hơn.",
  ],
  chosen: ["played", "đã đi"],
  watch: ["Watch alpha-beta search this position", "Xem alpha-beta duyệt thế cờ này"],
});

/** The content of the card, for the engine's last move. */
export function reasons(match, signal) {
  const ply = match.moves.findLastIndex((_, i) => match.reasons[i]);
  if (ply < 0) return [h("h2", t("title")), h("p", { class: "muted" }, t("waiting"))];
  const result = match.reasons[ply];
  // The server's values are MAX's. Here they are the engine's, whichever side it plays.
  const sign = result.position.player === "max" ? 1 : -1;
  const row = ({ move, value, bound }) =>
    h(
      "tr",
      { class: move === result.best_move && "chosen" },
      h(
        "th",
        { scope: "row" },
        moveName(match.kind, move),
        " ",
        move === result.best_move && h("span", { class: "badge info" }, t("chosen")),
      ),
      h("td", { class: "numeric" }, value == null ? "–" : `${boundSign(bound, sign)}${number(sign * value)}`),
    );
  const worth = ({ move, value }) => (move === result.best_move ? 2 : value == null ? -2 : sign * value);
  const watch = h(
    "div",
    { class: "stack tight" },
    button(
      t("watch"),
      () =>
        attempt(watch, async ({ onProgress }) => {
          location.hash = `#/runs/${(await traceMove(match, ply, { signal, onProgress })).id}`;
        }),
      { icon: "play" },
    ),
  );
  return [
    h("h2", t("title")),
    h("p", h("strong", `${moveName(match.kind, result.best_move)}. `), verdict(result, sign)),
    h(
      "p",
      { class: "muted" },
      t("expects", { line: result.principal_variation.join(" → ") }),
      ". ",
      t("visited", { n: result.stats.nodes }),
    ),
    h(
      "div",
      { class: "scroll weighed", tabindex: 0, role: "group", "aria-label": t("value") },
      h(
        "table",
        h("thead", h("tr", h("th", t("move")), h("th", { class: "numeric" }, t("value")))),
        h("tbody", result.moves.toSorted((a, b) => worth(b) - worth(a)).map(row)),
      ),
    ),
    h("p", { class: "hint" }, t("scale")),
    watch,
  ];
}

function boundSign(bound, sign) {
  if (bound === "exact") return "";
  return (bound === "at_most") === sign > 0 ? "≤ " : "≥ ";
}

function verdict({ proven, value, depth, plies_to_end: plies }, sign) {
  if (!proven) return t("guesses", { n: depth, value: number(sign * value) });
  return value === 0 ? t("draws") : t(sign * value > 0 ? "wins" : "loses", { n: Math.ceil(plies / 2) });
}
