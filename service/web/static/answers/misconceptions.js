// A few words for each misconception. The server's message says the rest.

import { texts } from "../core/i18n.js";

export const misconceptionName = texts({
  goal_on_generation: ["Goal tested too early", "Kiểm tra đích quá sớm"],
  goal_on_removal: ["Goal tested too late", "Kiểm tra đích quá muộn"],
  ignored_h: ["h ignored", "Bỏ qua h"],
  ignored_g: ["g ignored", "Bỏ qua g"],
  edge_cost_as_g: ["Last edge taken for g", "Lấy cạnh cuối làm g"],
  h_summed: ["h added up along the path", "Cộng dồn h dọc đường đi"],
  children_only: ["Chose among the last successors only", "Chỉ chọn trong các trạng thái kề vừa sinh"],
  whole_frontier: ["Best-first in place of hill climbing", "Nhầm leo đồi với tốt nhất đầu tiên"],
  no_update: ["Cheaper path not let in", "Không cập nhật đường rẻ hơn"],
  no_reopen: ["Expanded state not reopened", "Không mở lại trạng thái đã phát triển"],
  queue_stack_swapped: ["Queue and stack swapped", "Nhầm hàng đợi với ngăn xếp"],
  reversed_children: ["Successors in reverse", "Đảo thứ tự trạng thái kề"],
  depth_off_by_one: ["Depth off by one", "Độ sâu lệch một mức"],
  stopped_at_first_goal: ["Stopped at the first goal", "Dừng ở đích đầu tiên"],
  order_as_path: ["Order given as the path", "Lấy thứ tự phát triển làm đường đi"],
  max_min_swapped: ["MAX and MIN swapped", "Nhầm MAX với MIN"],
  no_pruning: ["Nothing pruned", "Không cắt nhánh"],
  unweighted_chance: ["Probabilities ignored", "Bỏ qua xác suất"],
  no_deep_cutoffs: ["Deep cut-offs missed", "Bỏ sót phép cắt sâu"],
  root_alpha_not_shared: ["Root's α not handed down", "Không truyền α của gốc xuống"],
  last_equal_move: ["Pruned move taken as best", "Chọn nước đã bị cắt làm nước tốt nhất"],
  late_chance_cutoff: ["Chance node cut too late", "Cắt quá muộn ở đỉnh ngẫu nhiên"],
  cutoff_rule_swapped: ["Wrong rule on equality", "Sai quy tắc cắt khi bằng nhau"],
  other_convention: ["Another course's convention", "Theo quy ước của môn học khác"],
});
