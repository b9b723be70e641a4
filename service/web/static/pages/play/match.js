// A game against the engine. The server keeps nothing of it: each request carries the start and the moves so far.

import { api } from "../../core/api.js";

/** A level is the options of the engine's search. `watched` is the depth at which its steps are still few enough to watch. */
export const GAMES = {
  tic_tac_toe: { start: {}, depths: { easy: 1, medium: 2 }, watched: 9 },
  connect_four: { start: {}, depths: { easy: 2, medium: 5 }, watched: 5 },
  nim: { start: { heaps: [3, 4, 5] }, depths: { easy: 1, medium: 4 }, watched: 4 },
  chess: { start: {}, depths: { easy: 1, medium: 2 }, watched: 3 },
};
export const LEVELS = ["easy", "medium", "strong"];

const THINKING_MS = 1000;

/** A match is `{kind, start, level, engineStarts, moves, reasons}`. `reasons[i]` is the result behind the engine's move i. */
export function newMatch({ kind, start = GAMES[kind].start, level = "medium", engineStarts = false }) {
  return { kind, start, level, engineStarts, moves: [], reasons: {} };
}

export function isEnginesMove({ engineStarts }, ply) {
  return ply % 2 === (engineStarts ? 0 : 1);
}

function problemAt({ kind, start, moves }, ply) {
  return { kind, ...start, play: moves.slice(0, ply) };
}

async function search(match, options, signal) {
  const run = await api.post(
    "/runs",
    { problem: problemAt(match, match.moves.length), options, store: false },
    { signal },
  );
  return run.result;
}

/** The position and its legal moves. */
export function look(match, signal) {
  return search(match, { depth_limit: 0 }, signal);
}

export function think(match, signal) {
  const depth = GAMES[match.kind].depths[match.level];
  return search(match, depth ? { depth_limit: depth } : { time_budget_ms: THINKING_MS }, signal);
}

/** A stored alpha-beta run from the position before this move. */
export function traceMove(match, ply, options) {
  const depth = Math.max(1, Math.min(match.reasons[ply].depth, GAMES[match.kind].watched));
  return api.post(
    "/runs",
    { problem: problemAt(match, ply), algorithm: "alpha_beta", options: { depth_limit: depth } },
    options,
  );
}

/** "you", "engine" or "draw". In Nim whoever is to move is MAX; elsewhere the first player is. */
export function winnerOf(match, { winner }) {
  if (winner === "draw") return winner;
  const ply = match.moves.length;
  const maxPly = match.kind === "nim" ? ply : 0;
  return isEnginesMove(match, winner === "max" ? maxPly : maxPly + 1) ? "engine" : "you";
}
