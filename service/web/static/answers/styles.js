import { useStyles } from "../core/dom.js";

/** Load the look of answers and grades, and the `style.css` that lies beside a page's module. */
export function usePageStyles(moduleUrl) {
  return Promise.all([import.meta.url, moduleUrl].map((base) => useStyles(new URL("style.css", base))));
}
