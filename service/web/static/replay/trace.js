// A run's steps, fetched as they are needed. Any step is one small request away. What the drawings need to know of all
// the steps before it is gathered in the background, and until it has come they make do with the steps nearby.

import { api } from "../core/api.js";
import { language } from "../core/i18n.js";

const PAGE = 100;
const KEPT_PAGES = 30;
const FRONTIER_LIMIT = 30;
const RECENT = 40;
const HISTORY_PAGE = 1000;
const LONGEST_HISTORY = 250_000;

/**
 * Returns `at(index)`, which gives a moment: `{index, step, recent, history, isWhole, isLast}`. `recent` are the last
 * steps up to this one. `newHistory()` makes something that steps are added to; `isWhole` if it began with the first.
 * `onHistory()` is called when the history has caught up with the last moment asked for.
 */
export function openTrace(run, { newHistory, onHistory, signal }) {
  const total = run.step_count;
  const pages = new Map();
  const history = newHistory();
  let [gathered, wanted, gathering] = [0, 0, null];

  /** The server ends a page early if it grows too large. */
  async function fetchSteps(offset, count, frontierLimit) {
    const steps = [];
    while (steps.length < Math.min(count, total - offset)) {
      const query = {
        offset: offset + steps.length,
        limit: count - steps.length,
        frontier_limit: frontierLimit,
        lang: language(),
      };
      steps.push(...(await api.get(run.links.steps, { query, signal })).steps);
    }
    return steps;
  }

  function page(number) {
    const steps = pages.get(number) ?? fetchSteps(number * PAGE, PAGE, FRONTIER_LIMIT);
    pages.delete(number);
    pages.set(number, steps);
    if (pages.size > KEPT_PAGES) pages.delete(pages.keys().next().value);
    steps.catch(() => pages.delete(number));
    return steps;
  }

  async function gather() {
    while (gathered <= wanted) {
      const steps = await (total <= PAGE ? page(0) : fetchSteps(gathered, HISTORY_PAGE, 0));
      steps.forEach((step) => history.add(step));
      gathered += steps.length;
    }
  }

  function catchUp(index) {
    wanted = index;
    // If this fails the moment is still shown, with less round it, and the next one tries again.
    gathering ??= gather()
      .then(
        () => void onHistory(),
        () => {},
      )
      .finally(() => (gathering = null));
    return gathering;
  }

  return async function at(index) {
    const first = Math.max(0, index - RECENT + 1);
    const numbers = [...new Set([first, index].map((each) => Math.floor(each / PAGE)))];
    const near = (await Promise.all(numbers.map(page))).flat().filter((step) => step.index <= index);
    if (index + RECENT < total) page(Math.floor((index + RECENT) / PAGE));
    if (index >= gathered && index < LONGEST_HISTORY) {
      const caughtUp = catchUp(index);
      if (index < gathered + HISTORY_PAGE) await caughtUp;
    }
    const isWhole = index < gathered;
    const known = isWhole ? history : newHistory();
    if (!isWhole) near.forEach((step) => known.add(step));
    return {
      index,
      step: near.at(-1),
      recent: near.slice(-RECENT),
      history: known,
      isWhole,
      isLast: index === total - 1,
    };
  };
}
