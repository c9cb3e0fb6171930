// @ts-check
// A real game. Its counts, its split and its advice each come in their own time.

import { div, el, quiet, redraw } from "../dom.js";
import { t } from "../language.js";
import { Latest } from "../server.js";
import { adviser, correctionButton, notMyMove } from "./advice.js";
import { answer, failure, question } from "./answer.js";
import { chances } from "./chances.js";
import { chosenTurn, turnMade, withdrawn } from "./moves.js";
import { obstacle, PEASANT_CARDS, readPosition } from "./position.js";
import { checkPlay } from "./solution.js";
import { askSplit, bidHeadline, splitOptions, splitSection } from "./split.js";
import { table } from "./table.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("../work.js").State} State */

/** @param {HTMLElement} part It keeps its height, so that the figures below stay in place. */
function showWorking(part) {
  part.style.minHeight = `${part.offsetHeight}px`;
  redraw(part, quiet(t("Working…")));
}

/** @type {(part: HTMLElement, ...children: unknown[]) => void} */
function showDone(part, ...children) {
  redraw(part, children);
  [part.inert, part.style.minHeight] = [false, ""];
}

/** @param {import("./view.js").Frame} frame */
export function counter(frame) {
  const { get, set, undo, make, show, reason, leaving } = frame;
  const [split, best] = [div(""), div("row")];
  const advice = el("div", { id: "advice", class: "stack tight" });
  const [counting, splitting, advising] = [1, 2, 3].map(() => new Latest(leaving));
  const actions = { make, record };
  const advise = adviser(frame.game, actions);
  /** @type {{ seat: string, cards: string, text: string } | null} It outlasts others' taps. */
  let refused = null;
  let splitAsked = "";

  /** @param {string} seat */
  function cardsOf(seat) {
    const { piles, moves } = readPosition(get());
    return `${seat === "me" ? [piles.mine, piles.myPlay].join(" ") : moves}`;
  }

  /**
   * The turn is recorded at once, since the library may take seconds to say that it is illegal.
   * @param {import("./turns.js").Turn} turn
   * @param {State} [played] my cards, which leave my hand with it
   */
  function record(turn, played) {
    const before = readPosition(get());
    set(turnMade(before, turn, played));
    const recorded = get();
    const check = async (/** @type {AbortSignal} */ signal) => {
      const { fault } = await checkPlay(turn, { wild: before.laizi ?? undefined }, signal);
      const without = withdrawn(readPosition(get()), before, readPosition(recorded));
      if (!fault || !without) return;
      if (get() === recorded) undo();
      else set(without);
      refused = { seat: turn.seat, cards: cardsOf(turn.seat), text: fault };
      make(fault);
    };
    new Latest(leaving).run(check, (/** @type {Error} */ { message }) => make(message));
  }

  function playChosen() {
    const chosen = chosenTurn(readPosition(get()));
    if (typeof chosen === "string") make(chosen);
    else record(chosen.turn, chosen.played);
  }

  /** @param {(controls: unknown) => void} showControls */
  function draw(showControls) {
    const position = readPosition(get());
    const needed = obstacle(position);
    if (refused && refused.cards !== cardsOf(refused.seat)) refused = null;
    redraw(reason, refused?.text);
    showControls(table(position, { ...frame, playChosen }));
    if (needed) show(question(position, needed, set));
    else frame.working();
  }

  /** @type {(position: Position, needed: import("./position.js").Obstacle | null) => void} */
  function askForSplit(position, needed) {
    const asked = JSON.stringify(splitOptions(position));
    if (asked !== splitAsked) showWorking(split);
    splitAsked = asked;
    split.inert = true;
    splitting.run(
      async (/** @type {AbortSignal} */ signal) => {
        const found = await askSplit(position, signal);
        showDone(split, splitSection(position, found, set));
        if (!needed) return;
        const [summary, ...parts] = question(position, needed, set);
        show([`${bidHeadline(found)} · ${summary}`, split, parts]);
      },
      (/** @type {Error} */ { message }) => showDone(split, quiet(message)),
    );
  }

  /** @param {Position} position */
  function askForAdvice(position) {
    redraw(best);
    const instead = notMyMove(position, actions);
    if (instead) return showDone(advice, instead);
    const correction = correctionButton(position, actions);
    showWorking(advice);
    advising.run(
      async (/** @type {AbortSignal} */ signal) => {
        const advised = await advise(position, signal);
        showDone(advice, advised.parts, correction);
        redraw(best, advised.best);
      },
      (/** @type {Error} */ { message }) =>
        showDone(advice, el("h2", {}, t("No advice on what to play")), quiet(message), correction),
    );
  }

  function ask() {
    const position = readPosition(get());
    const needed = obstacle(position);
    const isBidding = needed?.kind === "noLandlord" && position.seen.length === PEASANT_CARDS;
    if (needed && !isBidding) return;
    if (needed) return askForSplit(position, needed);
    counting.run(
      async (/** @type {AbortSignal} */ signal) => {
        const [text, ...parts] = answer(
          position,
          await chances(position, signal),
          div("", split),
          set,
        );
        show([{ text, actions: best }, advice, parts]);
      },
      (/** @type {Error} */ refusal) => show(failure(refusal, frame.draw)),
    );
    askForAdvice(position);
    askForSplit(position, null);
  }

  function stop() {
    for (const each of [counting, splitting, advising]) each.stop();
  }

  return { draw, ask, stop };
}
