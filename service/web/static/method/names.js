// Short names for what the API knows by a code.

import { texts } from "../core/i18n.js";

export const conventionName = texts({
  standard: ["Standard", "Chuẩn"],
  list_l: ["List L (Đinh Mạnh Tường)", "Danh sách L (Đinh Mạnh Tường)"],
  open_closed: ["OPEN and CLOSED lists", "Danh sách MO và DONG"],
  aima3: ["Russell and Norvig, 3rd edition", "Russell và Norvig, ấn bản 3"],
  aima4: ["Russell and Norvig, 4th edition", "Russell và Norvig, ấn bản 4"],
  cs188: ["Berkeley CS 188, exercises", "Berkeley CS 188, bài tập"],
  cs188_project: ["Berkeley CS 188, projects", "Berkeley CS 188, đồ án"],
  mit6034: ["MIT 6.034", "MIT 6.034"],
  poole: ["Poole and Mackworth", "Poole và Mackworth"],
});

export const kindName = texts({
  graph: ["Graph", "Đồ thị"],
  water_jugs: ["Water jugs", "Đong nước"],
  river_crossing: ["River crossing", "Qua sông"],
  sliding_tiles: ["Sliding tiles", "Trượt ô số"],
  hanoi: ["Towers of Hanoi", "Tháp Hà Nội"],
  grid: ["Grid or maze", "Lưới hoặc mê cung"],
  custom: ["A puzzle of your own", "Bài toán tự mô tả"],
  and_or_graph: ["AND/OR graph", "Đồ thị VÀ/HOẶC"],
  game_tree: ["Game tree", "Cây trò chơi"],
  tic_tac_toe: ["Tic-tac-toe", "Cờ ca-rô 3×3"],
  connect_four: ["Connect Four", "Cờ thả bốn"],
  nim: ["Nim", "Nim"],
  chess: ["Chess", "Cờ vua"],
});

export const outcomeName = texts({
  solved: ["Solved", "Đã giải được"],
  no_solution: ["No solution", "Không có lời giải"],
  cutoff: ["Cut off by the depth limit", "Dừng ở giới hạn độ sâu"],
  stuck: ["Stuck", "Bị kẹt"],
  limit_reached: ["Stopped by a limit", "Dừng vì chạm giới hạn"],
  undetermined: ["Undetermined", "Chưa xác định được"],
});

const t = texts({ auto: ["Fastest exact method", "Cách chính xác nhanh nhất"] });

export function algorithmName(catalogue, name) {
  return name === "auto" ? t("auto") : catalogue.title(name);
}
