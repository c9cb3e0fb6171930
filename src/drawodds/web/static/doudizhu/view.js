// @ts-check
// The Dou Dizhu view: a real game or a puzzle, both drawn from one state.

import { debounced, el, redraw, tabs } from "../dom.js";
import { picked } from "../history.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { Work } from "../work.js";
import { counter } from "./counter.js";
import { BLANK } from "./position.js";
import { NO_PUZZLE } from "./puzzle.js";
import { puzzleMode } from "./puzzle_mode.js";

/** @typedef {import("../work.js").State} State */
/**
 * What both modes work with.
 * @typedef {ReturnType<Work["show"]> & {
 *   game: import("./solution.js").Game,
 *   make: (outcome: import("./moves.js").Outcome) => void,
 *   show: (answer: any[]) => void,
 *   working: () => void,
 *   draw: () => void,
 *   reason: Element,
 *   leaving: AbortSignal,
 * }} Frame
 */

// A play is several quick clicks, and only the position after the last needs an answer.
const PAUSE_MILLISECONDS = 120;
const [GAME_NAMES, PUZZLE_NAMES] = [BLANK, NO_PUZZLE].map(Object.keys);

/** @param {State} state */
const isPuzzle = ({ mode }) => mode === "puzzle";

// A link holds the game or the puzzle, and leaves the user's other one alone.
export const work = new Work("doudizhu", {
  blank: { mode: "game", ...BLANK, ...NO_PUZZLE },
  always: ["mine"],
  toLink: (state) => picked(state, isPuzzle(state) ? ["mode", ...PUZZLE_NAMES] : GAME_NAMES),
  fromLink: (linked, now) => ({
    ...picked(now, isPuzzle(linked) ? GAME_NAMES : PUZZLE_NAMES),
    ...linked,
  }),
});

/** @param {{ games: any[], signal: AbortSignal }} frame */
export function open({ games, signal: leaving }) {
  const shown = work.show(draw);
  const { get, set } = shown;
  const form = el("section", { class: "panel stack counter" });
  const reason = el("p", { id: "reason", role: "status" });
  const output = outputPanel();
  /** @type {Frame} */
  const frame = {
    ...shown,
    game: games.find(({ name }) => name === "doudizhu"),
    make: (outcome) => (typeof outcome === "string" ? redraw(reason, outcome) : set(outcome)),
    show: ([summary, ...parts]) => output.show(summary, parts),
    working: output.working,
    draw,
    reason,
    leaving,
  };
  const modes = { game: counter(frame), puzzle: puzzleMode(frame) };
  const mode = () => (isPuzzle(get()) ? "puzzle" : "game");
  const askSoon = debounced(() => modes[mode()].ask(), PAUSE_MILLISECONDS);

  function draw() {
    for (const each of Object.values(modes)) each.stop();
    const choices = Object.entries({ game: t("A real game"), puzzle: t("A puzzle") });
    const modeTabs = tabs(choices, mode(), (/** @type {string} */ name) => set({ mode: name }));
    redraw(reason);
    modes[mode()].draw((controls) => redraw(form, modeTabs, controls));
    askSoon();
  }

  draw();
  return [form, output.nodes];
}
