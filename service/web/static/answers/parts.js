// The parts that an answer can have, and which of them fit an exercise.

import { texts } from "../core/i18n.js";

export const partName = texts({
  order: ["Order of expansion", "Thứ tự phát triển"],
  steps: ["Step table", "Bảng các bước"],
  table: ["Step table", "Bảng các bước"],
  "steps.successors": ["Successors at each step", "Trạng thái kề ở mỗi bước"],
  "steps.frontier": ["Frontier at each step", "Danh sách chờ ở mỗi bước"],
  "steps.bound": ["Bound at each step", "Cận ở mỗi bước"],
  "steps.keys": ["Numbers beside the states", "Các số đi kèm trạng thái"],
  state: ["State", "Trạng thái"],
  successors: ["Successors", "Trạng thái kề"],
  frontier: ["Frontier", "Danh sách chờ"],
  closed: ["Closed", "Đã xét"],
  bound: ["Bound", "Cận"],
  path: ["Path", "Đường đi"],
  cost: ["Cost", "Chi phí"],
  outcome: ["Outcome", "Kết quả"],
  value: ["Value of the root", "Giá trị của gốc"],
  best_move: ["Best move", "Nước đi tốt nhất"],
  pruned: ["Leaves that are pruned", "Các lá bị cắt"],
  evaluated: ["Leaves that are evaluated", "Các lá được đánh giá"],
  values: ["Values of the nodes", "Giá trị của các đỉnh"],
  windows: ["Last α and β of the nodes", "α và β cuối cùng của các đỉnh"],
  solution: ["Reductions used", "Các phép quy đã dùng"],
  states: ["States of the state space", "Các trạng thái của không gian"],
  edges: ["Edges of the state space", "Các cạnh của không gian"],
  text: ["Written answer", "Bài làm tự luận"],
});

const UNGENERATED = ["and_or", "ao_star", "oracle_minimax"];
const BOUNDED = ["iterative_deepening", "ida_star", "branch_and_bound"];
const WITHOUT_METHOD = ["path", "cost", "outcome", "states", "edges"];

/** `{offered, usual}`: all that can be asked about this algorithm on this kind of problem, and what mostly is. */
export function partsFor(catalogue, algorithm, kind) {
  const family = catalogue.algorithm(algorithm)?.family;
  if (family === "and_or" || kind === "and_or_graph")
    return { offered: ["solution", "cost", "outcome"], usual: ["solution", "cost"] };
  if (family === "game") return gameParts(algorithm, kind);
  if (!family) return { offered: WITHOUT_METHOD, usual: ["path"] };
  const columns = ["steps.successors", "steps.frontier", ...(BOUNDED.includes(algorithm) ? ["steps.bound"] : [])];
  const numbers = catalogue.algorithm(algorithm).sort_key ? ["steps.keys"] : [];
  return { offered: ["order", ...columns, ...numbers, ...WITHOUT_METHOD], usual: [...columns, "path", "cost"] };
}

function gameParts(algorithm, kind) {
  const result = ["value", "best_move"];
  if (kind !== "game_tree") return { offered: result, usual: result };
  if (algorithm !== "alpha_beta") return { offered: ["values", "evaluated", ...result], usual: ["values", ...result] };
  return { offered: ["values", "windows", "pruned", "evaluated", ...result], usual: ["values", "pruned", ...result] };
}

/** Whether the server can make up problems for this algorithm. */
export function canGenerate({ name }) {
  return !UNGENERATED.includes(name);
}

export function generatedKind(catalogue, algorithm) {
  return catalogue.algorithm(algorithm).family === "game" ? "game_tree" : "graph";
}
