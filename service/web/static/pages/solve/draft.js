// The problem and the method that the reader is working on. Solve and Compare share them, and they outlive a reload.

import { api } from "../../core/api.js";
import { thisTab } from "../../core/storage.js";

const FIRST_EXAMPLE = "romania";

/** `{problem, method}`: from the run that `?run=` names, the example that `?example=` names, or the last visit. */
export async function openDraft(query, signal) {
  const kept = thisTab.get("draft");
  if (kept && !query.has("run") && !query.has("example")) return kept;
  const draft = query.has("run")
    ? await draftOfRun(query.get("run"), signal)
    : draftOf(await api.get(`/examples/${encodeURIComponent(query.get("example") ?? FIRST_EXAMPLE)}`, { signal }));
  keepDraft(draft);
  // Or a reload would throw the reader's edits away.
  history.replaceState(null, "", location.hash.split("?")[0] || "#/");
  return draft;
}

async function draftOfRun(id, signal) {
  const address = `/runs/${encodeURIComponent(id)}`;
  const [run, request] = await Promise.all([api.get(address, { signal }), api.get(`${address}/request`, { signal })]);
  return draftOf({ ...request, algorithm: run.algorithm, convention: run.convention });
}

export function draftOf(request) {
  const { algorithm, convention, rules, options } = request;
  return { problem: problemOf(request), method: { algorithm, convention, rules, options } };
}

/** A request's problem, with the start and the goals that stand beside it. Undefined if it was stored and is gone. */
export function problemOf({ problem, start, goal, goals }) {
  const ends = (goal ?? goals) == null ? {} : { goal, goals, target: undefined };
  return problem && { ...problem, ...(start != null && { start }), ...ends };
}

export function keepDraft(change) {
  thisTab.set("draft", { ...thisTab.get("draft"), ...change });
}
