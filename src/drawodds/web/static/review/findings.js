// @ts-check
// What the library has said so far of one log and seat, and what to ask it next.
//
// One request is under way at a time, and the next is chosen only when that is answered. So no work
// waits for a step that has been left, and the open step and the rounds take turns.

import { t } from "../language.js";
import { Refusal, request } from "../server.js";
import { costOf, isRough, stepsOf } from "./steps.js";

/** @typedef {import("./steps.js").Step} Step */
/** @typedef {{ names: string[], rounds: string[] }} Match */

const JUDGED = ["decisions", "calls", "declarations"];
/** The overview leads with at least so many choices, which must not be those of a quick search. */
export const FEWEST_LED = 3;
const MOST_UNASKED = 8; // turns searched in full for that, since each may turn out to cost less

/** @param {Step} step */
const turnOf = ({ round, turn }) => `${round}.${turn}`;

/** @type {(path: string, body: object, signal: AbortSignal) => Promise<any>} */
const ask = (path, body, signal) =>
  request(path, body, signal, { log: t("Log"), seat: t("Player") });

/** @type {(log: string, signal: AbortSignal) => Promise<Match>} */
export const readMatch = (log, signal) => ask("/page/match", { log }, signal);

export class Findings {
  /** @type {any[]} */
  rounds = [];
  /** @type {Step[]} */
  steps = [];
  /** @type {Set<string>} */
  notes = new Set();
  /** @type {any[] | undefined} It comes last. */
  luck;
  /** @type {Map<string, Refusal | null>} The turns searched in full, each with any failure. */
  #opened = new Map();
  #wasLastATurn = false;
  #unasked = 0;

  /**
   * @param {string} log
   * @param {number | null} seat
   * @param {string} language
   * @param {Match} [match]
   */
  constructor(log, seat, language, match) {
    this.log = log;
    this.seat = seat;
    this.language = language;
    this.match = match;
  }

  /** @param {number} seat */
  nameOf = (seat) => this.match?.names[seat] || t("seat {seat}", { seat });

  /** @param {Step} step */
  awaits = (step) => isRough(step) && !this.#opened.has(turnOf(step));

  /** @param {Step} step */
  failureOf = (step) => this.#opened.get(turnOf(step));

  /** @param {Step} step */
  forgetFailure(step) {
    this.#opened.delete(turnOf(step));
  }

  /**
   * @param {Step | undefined} step the open one
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>} false if there was nothing to ask
   */
  async askNext(step, signal) {
    const { log, seat, match, rounds } = this;
    const mayOpen = !this.#wasLastATurn || this.luck;
    this.#wasLastATurn = Boolean(step && mayOpen && this.awaits(step));
    if (step && this.#wasLastATurn) await this.#open(step, signal);
    else if (match && rounds.length < match.rounds.length)
      this.#take(rounds.length + 1, await this.#review({ round: rounds.length + 1 }, signal));
    else if (this.luck) return false;
    else if (!(await this.#openCostly(signal)))
      this.luck = (await ask("/page/luck", { log, seat }, signal)).luck;
    return true;
  }

  /** @type {(signal: AbortSignal) => Promise<boolean>} Whether any was left. */
  async #openCostly(signal) {
    const costliest = this.steps.filter(costOf).sort((a, b) => costOf(b) - costOf(a));
    const step = costliest.slice(0, FEWEST_LED).find(this.awaits);
    if (!step || this.#unasked >= MOST_UNASKED) return false;
    await this.#open(step, signal);
    this.#unasked += 1;
    return true;
  }

  /** @type {(part: object, signal: AbortSignal) => Promise<any>} */
  async #review(part, signal) {
    const found = await ask("/api/review", { log: this.log, seat: this.seat, ...part }, signal);
    for (const note of found.setup.notes) this.notes.add(note);
    return found.rounds[0];
  }

  /** @type {(step: Step, signal: AbortSignal) => Promise<void>} */
  async #open(step, signal) {
    const { round, turn } = step;
    try {
      const deep = await this.#review({ round, turn }, signal);
      const played = { ...this.rounds[round - 1] };
      for (const name of JUDGED)
        played[name] = played[name]
          .filter((/** @type {any} */ entry) => entry.turn !== turn)
          .concat(deep[name]);
      this.#take(round, played);
      this.#opened.set(turnOf(step), null);
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      this.#opened.set(turnOf(step), failure);
    }
  }

  /** @type {(round: number, played: any) => void} */
  #take(round, played) {
    this.rounds[round - 1] = played;
    this.steps = this.rounds.flatMap((each, at) => stepsOf(each, at + 1));
  }
}
