import { h } from "../core/dom.js";
import { texts } from "../core/i18n.js";
import { button } from "./buttons.js";
import { openDialog } from "./dialog.js";
import { field } from "./fields.js";
import { notice } from "./notices.js";

const t = texts({
  title: ["This server needs its key", "Máy chủ này yêu cầu khóa truy cập"],
  key: ["Key", "Khóa truy cập"],
  hint: [
    "Whoever runs the server has it (PATHMARK_KEY). It is forgotten when this tab is closed.",
    "Người quản trị máy chủ giữ khóa này (PATHMARK_KEY). Khóa sẽ bị xóa khi bạn đóng thẻ này.",
  ],
  refused: ["That key was not accepted.", "Khóa này không được chấp nhận."],
  signIn: ["Sign in", "Đăng nhập"],
});

let asking = null;

/** The key as typed, or null if the dialog is dismissed. Requests that are refused together share one dialog. */
export function askForKey({ refused = false } = {}) {
  asking ??= new Promise((resolve) => {
    // A header cannot carry other characters than these.
    const input = h("input", { type: "password", required: true, autofocus: true, pattern: "[ -~]+" });
    const form = h(
      "form",
      { class: "stack", onsubmit: submit },
      refused && notice("error", t("refused")),
      field(t("key"), input, { hint: t("hint") }),
      button(t("signIn"), null, { type: "submit", class: "primary" }),
    );
    const dialog = openDialog(t("title"), form);
    dialog.addEventListener("close", () => {
      asking = null;
      resolve(dialog.returnValue || null);
    });

    function submit(event) {
      event.preventDefault();
      dialog.close(input.value.trim());
    }
  });
  return asking;
}
