// @ts-check
// The Dou Dizhu view: a card counter, drawn from one state.

import { debounced, el, redraw } from "../dom.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { Latest, request } from "../server.js";
import { Work } from "../work.js";
import { answer, failure, question } from "./answer.js";
import { chances } from "./chances.js";
import { play } from "./moves.js";
import { cardNames } from "./names.js";
import { BLANK, obstacle, readPosition } from "./position.js";
import { table } from "./table.js";

// A play is several quick clicks, and only the position after the last needs an answer.
const PAUSE_MILLISECONDS = 120;

export const work = new Work("doudizhu", { blank: BLANK, always: ["mine"] });

/** @param {{ signal: AbortSignal }} frame */
export function open({ signal: leaving }) {
  const { get, set, undoButton } = work.show(draw);
  const form = el("section", { class: "panel stack counter" });
  const reason = el("p", { id: "reason", role: "status" });
  const output = outputPanel();
  const [latest, checking] = [new Latest(leaving), new Latest(leaving)];
  const askSoon = debounced(ask, PAUSE_MILLISECONDS);

  /** @param {import("./moves.js").Outcome} outcome */
  function make(outcome) {
    if (typeof outcome === "string") redraw(reason, outcome);
    else set(outcome);
  }

  /** The library says what makes a play. It has no rule for those with a laizi. */
  function playChosen() {
    const position = readPosition(get());
    const cards = position.piles.myPlay;
    const outcome = play(position, cards);
    if (typeof outcome === "string" || cards.includes(position.laizi ?? "")) return make(outcome);
    const check = async (/** @type {AbortSignal} */ signal) => {
      const body = { game: "doudizhu", cards: cards.join("") };
      const { kinds } = await request("/page/plays", body, signal);
      const noPlay = t("These cards make no play: {cards}.", { cards: cardNames(cards) });
      make(kinds.length ? outcome : noPlay);
    };
    checking.run(check, (/** @type {Error} */ { message }) => make(message));
  }

  function draw() {
    const position = readPosition(get());
    const needed = obstacle(position);
    latest.stop();
    checking.stop();
    redraw(reason);
    redraw(form, table(position, { set, make, playChosen, undoButton, reason }));
    if (needed) {
      const [summary, ...parts] = question(position, needed, set);
      return output.show(summary, parts);
    }
    output.working();
    askSoon();
  }

  function ask() {
    const position = readPosition(get());
    if (obstacle(position)) return;
    const show = (/** @type {any[]} */ [summary, ...parts]) => output.show(summary, parts);
    latest.run(
      async (/** @type {AbortSignal} */ signal) =>
        show(answer(position, await chances(position, signal))),
      (/** @type {Error} */ refusal) => show(failure(refusal, draw)),
    );
  }

  draw();
  return [form, output.nodes];
}
