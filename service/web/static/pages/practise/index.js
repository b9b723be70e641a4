// Practise: on a fresh problem, or on one of the student's own.

import { usePageStyles } from "../../answers/styles.js";
import { loadCatalogue } from "../../core/catalogue.js";
import { h } from "../../core/dom.js";
import { texts } from "../../core/i18n.js";
import { freshProblem } from "./fresh.js";
import { ownProblem } from "./own.js";

const t = texts({
  title: ["Practise", "Luyện tập"],
  lead: [
    "Do the search yourself. Each step is marked as a teacher would mark it, with the reason.",
    "Hãy tự thực hiện thuật toán. Từng bước được chấm như giảng viên chấm, kèm lời giải thích.",
  ],
  fresh: ["A fresh problem", "Bài mới"],
  own: ["A problem of my own", "Bài của tôi"],
});

export async function show({ root, parts, query, signal, setTitle }) {
  setTitle(t("title"));
  const [catalogue] = await Promise.all([loadCatalogue(), usePageStyles(import.meta.url)]);
  const isOwn = parts[0] === "own";
  root.append(
    h("header", { class: "stack tight" }, h("h1", t("title")), h("p", { class: "lead" }, t("lead"))),
    h(
      "nav",
      { class: "tabs", "aria-label": t("title") },
      h("a", { href: "#/practise", "aria-current": !isOwn && "page" }, t("fresh")),
      h("a", { href: "#/practise/own", "aria-current": isOwn && "page" }, t("own")),
    ),
    isOwn ? ownProblem(catalogue, signal) : freshProblem(catalogue, query, signal),
  );
}
