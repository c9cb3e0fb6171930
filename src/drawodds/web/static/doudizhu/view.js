// @ts-check
// The Dou Dizhu view: a card counter, drawn from one state.

import { debounced, div, el, quiet, redraw } from "../dom.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { Latest } from "../server.js";
import { Work } from "../work.js";
import { answer, failure, question } from "./answer.js";
import { chances, kindsOfPlay } from "./chances.js";
import { play, withdrawn } from "./moves.js";
import { cardNames } from "./names.js";
import { BLANK, obstacle, PEASANT_CARDS, readPosition } from "./position.js";
import { askSplit, splitHeadline, splitOptions, splitSection } from "./split.js";
import { table } from "./table.js";

// A play is several quick clicks, and only the position after the last needs an answer.
const PAUSE_MILLISECONDS = 120;

export const work = new Work("doudizhu", { blank: BLANK, always: ["mine"] });

/** @param {{ signal: AbortSignal }} frame */
export function open({ signal: leaving }) {
  const { get, set, undo, undoButton } = work.show(draw);
  const form = el("section", { class: "panel stack counter" });
  const reason = el("p", { id: "reason", role: "status" });
  const output = outputPanel();
  const split = div("");
  const [latest, splitting] = [new Latest(leaving), new Latest(leaving)];
  const askSoon = debounced(ask, PAUSE_MILLISECONDS);
  /** @type {{ hand: string, text: string } | null} It outlasts taps on the others' piles. */
  let noPlay = null;
  let splitAsked = "";
  const handNow = () => {
    const { mine, myPlay } = readPosition(get()).piles;
    return `${mine} ${myPlay}`;
  };

  /** @param {import("./moves.js").Outcome} outcome */
  function make(outcome) {
    if (typeof outcome === "string") redraw(reason, outcome);
    else set(outcome);
  }

  /** The play is recorded at once, since the library may take seconds to say that it is none. */
  function playChosen() {
    const position = readPosition(get());
    const outcome = play(position, position.piles.myPlay);
    make(outcome);
    if (typeof outcome === "string") return;
    const recorded = get();
    const check = async (/** @type {AbortSignal} */ signal) => {
      const { kinds } = await kindsOfPlay(position, signal);
      const without = withdrawn(readPosition(get()), position);
      if (kinds.length || !without) return;
      if (get() === recorded) undo();
      else set(without);
      const cards = cardNames(position.piles.myPlay);
      noPlay = { hand: handNow(), text: t("These cards make no play: {cards}.", { cards }) };
      make(noPlay.text);
    };
    new Latest(leaving).run(check, (/** @type {Error} */ { message }) => make(message));
  }

  function draw() {
    const position = readPosition(get());
    const needed = obstacle(position);
    for (const each of [latest, splitting]) each.stop();
    if (noPlay?.hand !== handNow()) noPlay = null;
    redraw(reason, noPlay?.text);
    redraw(form, table(position, { set, make, playChosen, undoButton, reason }));
    if (needed) show(question(position, needed, set));
    else output.working();
    askSoon();
  }

  /** @param {any[]} answer */
  function show([summary, ...parts]) {
    output.show(summary, parts);
  }

  /** @param {Element} part */
  function showSplit(part) {
    redraw(split, part);
    [split.inert, split.style.minHeight] = [false, ""];
  }

  function ask() {
    const position = readPosition(get());
    const needed = obstacle(position);
    const isBidding = needed?.kind === "noLandlord" && position.seen.length === PEASANT_CARDS;
    if (needed && !isBidding) return;
    // The split takes longer than the counts, which do not wait for it.
    const asked = JSON.stringify(splitOptions(position));
    if (asked !== splitAsked) {
      split.style.minHeight = `${split.offsetHeight}px`; // so that the figures below stay in place
      redraw(split, quiet(t("Working…")));
    }
    splitAsked = asked;
    split.inert = true;
    splitting.run(
      async (/** @type {AbortSignal} */ signal) => {
        const found = await askSplit(position, signal);
        showSplit(splitSection(position, found, set));
        if (!needed) return;
        const [summary, ...parts] = question(position, needed, set);
        show([`${splitHeadline(found)} · ${summary}`, split, parts]);
      },
      (/** @type {Error} */ { message }) => showSplit(quiet(message)),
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
