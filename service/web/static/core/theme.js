// Light or dark: the system's choice, until the reader makes one.

import { lasting } from "./storage.js";

export function isDark() {
  const chosen = lasting.get("theme");
  return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

export function applyTheme() {
  document.documentElement.dataset.theme = lasting.get("theme", "system");
}

export function toggleTheme() {
  lasting.set("theme", isDark() ? "light" : "dark");
  applyTheme();
}
