// Things that the app has to say. Each has an icon as well as a colour.

import { h } from "../core/dom.js";
import { texts } from "../core/i18n.js";
import { icon } from "./icons.js";

const t = texts({
  loading: ["Loading…", "Đang tải…"],
  copied: ["Copied.", "Đã sao chép."],
  copyThis: ["Copy this:", "Hãy sao chép dòng này:"],
});

const ICONS = { error: "warning", warning: "warning", info: "info", success: "check" };
const TOAST_MS = 3000;

/** `tone` is error, warning, info or success. */
export function notice(tone, ...content) {
  return h(
    "div",
    { class: ["notice", tone], role: tone === "error" && "alert" },
    icon(ICONS[tone]),
    h("div", ...content),
  );
}

export function errorNotice(error) {
  // Only the server's refusals are expected. Anything else is a fault of the app, and belongs in the console too.
  if (error.status === undefined) reportError(error);
  return notice("error", error.message);
}

/** The `warnings` of a reply. */
export function warningNotices(warnings = []) {
  return warnings.map((warning) => notice("warning", warning.message));
}

export function spinner(label = t("loading")) {
  return h("p", { class: "spinner", role: "status" }, label);
}

let toastTimer;

export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), TOAST_MS);
}

export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast(t("copied"));
  } catch {
    prompt(t("copyThis"), text); // Over plain HTTP on a classroom's network there is no clipboard to write to.
  }
}
