// @ts-check
// The Dou Dizhu view: a card counter, drawn from one state.

import { debounced, div, el, quiet, redraw } from "../dom.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { Latest } from "../server.js";
import { Work } from "../work.js";
import { answer, failure, question } from "./answer.js";
import { chances, kindsOfPlay } from "./chances.js";
import { play } from "./moves.js";
import { cardNames } from "./names.js";
import { BLANK, obstacle, PEASANT_CARDS, readPosition } from "./position.js";
import { askSplit, splitHeadline, splitSection } from "./split.js";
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
  const split = div("");
  const [latest, checking, splitting] = [1, 2, 3].map(() => new Latest(leaving));
  const askSoon = debounced(ask, PAUSE_MILLISECONDS);

  /** @param {import("./moves.js").Outcome} outcome */
  function make(outcome) {
    if (typeof outcome === "string") redraw(reason, outcome);
    else set(outcome);
  }

  function playChosen() {
    const position = readPosition(get());
    const cards = position.piles.myPlay;
    const outcome = play(position, cards);
    if (typeof outcome === "string") return make(outcome);
    const check = async (/** @type {AbortSignal} */ signal) => {
      const kinds = await kindsOfPlay(position, signal);
      const noPlay = t("These cards make no play: {cards}.", { cards: cardNames(cards) });
      make(kinds.length ? outcome : noPlay);
    };
    checking.run(check, (/** @type {Error} */ { message }) => make(message));
  }

  function draw() {
    const position = readPosition(get());
    const needed = obstacle(position);
    for (const each of [latest, checking, splitting]) each.stop();
    redraw(reason);
    redraw(form, table(position, { set, make, playChosen, undoButton, reason }));
    if (needed) show(question(position, needed, set));
    else output.working();
    askSoon();
  }

  /** @param {any[]} answer */
  function show([summary, ...parts]) {
    output.show(summary, parts);
  }

  function ask() {
    const position = readPosition(get());
    const needed = obstacle(position);
    const isBidding = needed?.kind === "noLandlord" && position.seen.length === PEASANT_CARDS;
    if (needed && !isBidding) return;
    // The split takes longer than the counts, which do not wait for it.
    if (!split.firstChild) redraw(split, quiet(t("Working…")));
    split.inert = true;
    splitting.run(
      async (/** @type {AbortSignal} */ signal) => {
        const found = await askSplit(position, signal);
        redraw(split, splitSection(position, found, set));
        split.inert = false;
        if (!needed) return;
        const [summary, ...parts] = question(position, needed, set);
        show([`${splitHeadline(found)} · ${summary}`, split, parts]);
      },
      (/** @type {Error} */ { message }) => redraw(split, quiet(message)),
    );
    if (needed) return;
    latest.run(
      async (/** @type {AbortSignal} */ signal) =>
        show(answer(position, await chances(position, signal), div("", split), set)),
      (/** @type {Error} */ refusal) => show(failure(refusal, draw)),
    );
  }

  draw();
  return [form, output.nodes];
}
