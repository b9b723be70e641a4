// From a stored assignment to a plan that can be edited, and from an edited plan to what has changed.

import { isTitled } from "../../../answers/submissions.js";
import { SETTINGS } from "./form.js";

const FIELDS = [
  "title",
  "weight",
  "instructions",
  "question",
  "problem",
  "generate",
  "algorithm",
  "convention",
  "rules",
  "options",
  "ask",
  "strict_ties",
  "slip_cost",
  "weights",
  "require_cheapest",
];

const picked = (object, names) =>
  Object.fromEntries(names.filter((name) => object[name] != null).map((name) => [name, object[name]]));

export function emptyPlan() {
  return { title: "", attempts: 1, feedback: "after_due", max_points: 10, late_penalty: 0, exercises: [] };
}

export function planOf(assignment) {
  const exercises = assignment.exercises.map((exercise) =>
    picked({ ...exercise, title: isTitled(exercise) ? exercise.title : null }, ["id", ...FIELDS]),
  );
  return structuredClone({ ...picked(assignment, SETTINGS), exercises });
}

/** The body of a PATCH. Every exercise keeps its place in the list, so that an error's pointer finds its field. */
export function changesBetween(before, after) {
  const mended = (exercise) => {
    const old = before.exercises.find(({ id }) => id === exercise.id);
    return old ? { id: old.id, ...differences(old, exercise, FIELDS) } : exercise;
  };
  const removed = before.exercises.filter((old) => !after.exercises.some(({ id }) => id === old.id));
  return {
    ...differences(before, after, SETTINGS),
    exercises: [...after.exercises.map(mended), ...removed.map(({ id }) => ({ id, remove: true }))],
  };
}

function differences(before, after, names) {
  const changed = names.filter((name) => JSON.stringify(before[name] ?? null) !== JSON.stringify(after[name] ?? null));
  return Object.fromEntries(changed.map((name) => [name, after[name] ?? null]));
}
