// Teach: #/teach, #/teach/classes/ID/TAB and #/teach/assignments/ID/TAB.

import { usePageStyles } from "../../answers/styles.js";
import { key } from "../../core/api.js";
import { fill } from "../../core/dom.js";
import { showAssignment } from "./assignment.js";
import { showClass } from "./class.js";
import { showClasses } from "./classes.js";
import { needsKey, signIn } from "./sign-in.js";

const VIEWS = new Map([
  ["classes", showClass],
  ["assignments", showAssignment],
]);

export async function show(page) {
  const [view, id, tab] = page.parts;
  const [isGuarded] = await Promise.all([needsKey(page.signal), usePageStyles(import.meta.url)]);
  /** Draw the page from what the server now holds. */
  const refresh = async () => {
    const content = await ((id && VIEWS.get(view)) || showClasses)({
      ...page,
      id: encodeURIComponent(id),
      tab,
      isGuarded,
      refresh,
    });
    fill(page.root, content);
  };
  if (isGuarded && !key.get()) await signIn(page);
  try {
    await refresh();
  } catch (error) {
    // The solver's key opens no class.
    if (error.status !== 401 && error.status !== 403) throw error;
    await signIn(page);
    await refresh();
  }
}
