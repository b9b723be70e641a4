// English and Vietnamese. Each module keeps its own texts, so there is no list of all of them to keep in step.

import { lasting } from "./storage.js";

const LANGUAGES = ["en", "vi"];

let current = lasting.get("language") ?? (navigator.language.startsWith("vi") ? "vi" : "en");

export function language() {
  return current;
}

export function setLanguage(code) {
  current = code;
  lasting.set("language", code);
}

/**
 * `const t = texts({steps: ["{n} {n|step|steps}", "{n} bước"]})`, and then `t("steps", {n: 3})`.
 * A key that the table lacks, such as a word that a newer server has added, is shown as it is.
 * The page is drawn anew when the language changes, so call `t` while drawing and not while loading the module.
 */
export function texts(table) {
  return (key, values = {}) => {
    if (!Object.hasOwn(table, key)) return String(key);
    return table[key][LANGUAGES.indexOf(current)].replace(
      /\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g,
      (_, name, one, many) => {
        const value = values[name];
        if (one !== undefined) return value === 1 ? one : many;
        return typeof value === "number" ? count(value) : value;
      },
    );
  };
}

/** A count, with its thousands marked as the language does. */
export function count(value) {
  return value.toLocaleString(current);
}

const INFINITIES = { inf: "∞", "-inf": "−∞" };

/** A cost or a value from the API, as the exported tables write it. Null is the empty text. */
export function number(value) {
  if (value == null) return "";
  const rounded = typeof value === "number" && Math.abs(value) >= 0.001 ? Number(value.toFixed(3)) : value;
  return INFINITIES[value] ?? String(rounded).replace(/^-/, "−");
}
