// @ts-check
// A review as a row of steps, in the order of time.

import { t } from "../language.js";

/**
 * @typedef {object} Step
 * @property {"call" | "discard" | "forced" | "end"} kind
 * @property {string} place as in the state: "3.7" is the seventh discard of the third round,
 *   "3.7.1" the first call on offer before it, and "3.end" that round's end
 * @property {number} round from 1
 * @property {string} roundName
 * @property {number} turn 0 at the end
 * @property {any} entry the library's, with its scene
 * @property {any[]} choices what was judged: a call, or a discard and then any declaration
 */

/** @type {(played: any, round: number) => Step[]} */
export function stepsOf(played, round) {
  /** @type {(kind: Step["kind"], within: unknown, entry: any, choices?: any[]) => Step} */
  const step = (kind, within, entry, choices = []) => ({
    kind,
    place: `${round}.${within}`,
    round,
    roundName: played.name,
    turn: entry.turn ?? 0,
    entry,
    choices,
  });
  /** @type {Record<string, any[]>} */
  const { calls, decisions, declarations, after_riichi: forced } = played;
  /** @type {(entries: any[], entry: any) => any[]} */
  const inTurnOf = (entries, entry) => entries.filter(({ turn }) => turn === entry.turn);
  const turns = [
    ...calls.map((call) =>
      step("call", `${call.turn}.${inTurnOf(calls, call).indexOf(call) + 1}`, call, [call]),
    ),
    ...decisions.map((thrown) =>
      step("discard", thrown.turn, thrown, [thrown, ...inTurnOf(declarations, thrown)]),
    ),
    ...forced.map((thrown) => step("forced", thrown.turn, thrown)),
  ];
  return [...turns.sort((a, b) => a.turn - b.turn), step("end", "end", played.result)];
}

/** @param {Step} step */
export function title({ kind, roundName: round, turn }) {
  if (kind === "end") return t("{round}, the end", { round });
  if (kind === "call") return t("{round}, a call before turn {turn}", { round, turn });
  return t("{round}, turn {turn}", { round, turn });
}

/** @param {Step} step */
export const isMistake = ({ choices }) => choices.some(({ mistake }) => mistake);

/** @param {Step} step Whether its figures are still those of a quick search. */
export const isRough = ({ choices }) => choices.some(({ judged, deep }) => judged && !deep);

/** @param {Step} step Of its costliest choice. */
export const costOf = ({ choices }) => Math.max(0, ...choices.map(({ cost }) => cost ?? 0));
