// Keep a run's views at the step that is asked for.

import { openTrace } from "./trace.js";

/**
 * Returns `goTo(index)`. While one step is being fetched, only the last of those asked for meanwhile is shown, so a slider
 * that is dragged over a long run does not queue up requests.
 */
export function player(run, family, { onMoment, onError, signal }) {
  const at = openTrace(run, { newHistory: () => family.newHistory(run), onHistory: () => goTo(wanted), signal });
  let [wanted, isStale, showing] = [0, false, null];

  async function catchUp() {
    try {
      while (isStale && !signal.aborted) {
        isStale = false;
        onMoment(await at(wanted));
      }
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
    showing = null;
  }

  function goTo(index) {
    [wanted, isStale] = [Math.min(index, run.step_count - 1), true];
    showing ??= Promise.resolve().then(catchUp);
    return showing;
  }

  return goTo;
}
