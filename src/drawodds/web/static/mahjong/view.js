// @ts-check
// The Mahjong view: enter or deal a hand, see the best discard, and play on.

import { button, div, el, quiet } from "../dom.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { commandBox, errorBox, heading } from "../parts.js";
import { Latest, Refusal, request } from "../server.js";
import { Work } from "../work.js";
import { advice, headline, notes } from "./advice.js";
import { LABELS, palette, tileForm } from "./form.js";
import { addTile, correct, playTurn, restarted } from "./moves.js";
import { EMPTY, handSize } from "./piles.js";
import {
  BLANK,
  FIELDS,
  isAboutToDraw,
  isOutOfDraws,
  overdrawnPile,
  playOptions,
  positionOf,
  readTableDraws,
  readTexts,
} from "./position.js";
import { helpfulTiles, winsTable } from "./prospects.js";

/** @typedef {import("./position.js").Position} Position */

const TYPING_MILLISECONDS = 350;
const DOUBLE_TAP_MILLISECONDS = 400;

export const work = new Work("mahjong", {
  blank: BLANK,
  always: ["hand", "draws"],
  toLink: ({ entering, tilesTo, ...game }) => game,
  fromLink: (linked) => ({ draws: "18", ...linked }), // the first links left out 18
});

/** @param {{ games: any[], signal: AbortSignal }} frame */
export function open({ games, signal: leaving }) {
  const [latest, output] = [new Latest(leaving), outputPanel()];
  const { get, set, undoButton, isFromOtherTab } = work.show(draw);
  const now = () => positionOf(get(), games);
  const form = tileForm({ games, now, set, type, undoButton });
  const labels = Object.fromEntries(
    Object.entries(FIELDS).map(([name, own]) => [name, t(LABELS[own])]),
  );
  let isTyping = false;
  let lastTurn = -Infinity;

  /** @type {(name: string, text: string) => void} */
  function type(name, text) {
    isTyping = true;
    set(correct(now(), name, text), { typing: name });
    isTyping = false;
  }

  /** @type {(event: MouseEvent, discard?: string) => void} */
  function onTurn(event, discard) {
    // Some phones count no clicks, so a second tap is told by its time.
    const isSoon = event.timeStamp - lastTurn < DOUBLE_TAP_MILLISECONDS;
    if (event.detail > 1 || (isSoon && matchMedia("(pointer: coarse)").matches)) return;
    lastTurn = event.timeStamp;
    set(playTurn(now(), discard) ?? {});
    if (awaitsDraw(now())) output.reveal();
  }

  /** @param {Position} position */
  function awaitsDraw(position) {
    return position.state.drawing === "own" && isAboutToDraw(position) && !isOutOfDraws(position);
  }

  /** @param {Position} position */
  function drawPicker(position) {
    const pick = (/** @type {string} */ tile) => {
      const move = addTile(position, "hand", tile);
      return move && ((/** @type {MouseEvent} */ event) => event.detail < 2 && set(move));
    };
    const tiles = palette(position.game, pick, t("Drew {name}"), "drew");
    return [el("h2", {}, t("Which tile did you draw?")), el("div", { class: "palette" }, tiles)];
  }

  function draw() {
    const before = now();
    const picker = awaitsDraw(before) ? div("stack", drawPicker(before)) : null;
    if (picker) output.show(t("Which tile did you draw?"), picker);
    else output.working();
    form.draw();
    const pause = isTyping ? TYPING_MILLISECONDS : 0;
    const answering = async (/** @type {AbortSignal} */ signal) => {
      await new Promise((resolve) => setTimeout(resolve, pause));
      signal.throwIfAborted();
      const refusals = await readTexts(before, signal);
      if (Object.keys(refusals).length) return refuse(refusals);
      // The tab that is being typed in restarts the game. A second would write over its keys.
      if (now().isAnotherHand && !isFromOtherTab())
        return set({ ...restarted(now()), entering: "1" }, { undoable: false });
      // Drawing again for nothing would drop a click that is under way.
      if (Object.values(before.piles).includes(undefined)) return draw();
      await answer(signal, picker);
    };
    latest.run(answering, (/** @type {any} */ refusal) =>
      refuse({ [overdrawnPile(now()) ?? FIELDS[refusal.argument] ?? "output"]: refusal }),
    );
  }

  /** @param {Record<string, any>} refusals by the field at fault */
  function refuse(refusals) {
    const entries = Object.entries(refusals);
    form.draw(Object.fromEntries(entries.map(([name, refusal]) => [name, errorBox(refusal)])));
    const [[name, first]] = entries;
    const cause = name === "output" ? first.message : `${t(LABELS[name])}: ${first.message}`;
    output.show(
      cause,
      el("h2", {}, t("Best play")),
      name === "output" ? errorBox(first) : quiet(cause),
      div("row", button(t("Try again"), draw)),
    );
  }

  /** @type {(text: string, ...parts: unknown[]) => void} */
  const say = (text, ...parts) =>
    output.show(text, el("h2", {}, t("Best play")), el("p", {}, text), parts);

  /**
   * One ranking is shown, once it is known: the exact floor's order is often another.
   * @type {(options: object, signal: AbortSignal) => Promise<any>}
   */
  async function bestPlay(options, signal) {
    try {
      return await request("/api/play", options, signal, labels);
    } catch (failure) {
      if (!(failure instanceof Refusal) || failure.argument) throw failure;
      return {
        ...(await request("/api/play", { ...options, exact: true }, signal, labels)),
        failure,
      };
    }
  }

  /** @type {(signal: AbortSignal, picker: Element | null) => Promise<void>} */
  async function answer(signal, picker) {
    const { piles, size, isDamaged } = now();
    const count = handSize(piles.hand ?? EMPTY);
    if (isDamaged) return say(t("This link's moves cannot be read. “Clear” starts a new game."));
    if (count < size) {
      const short = t("The hand has {count} of {size} tiles. Add its other tiles or melds.", {
        count,
        size,
      });
      return say(short, quiet(t("A meld counts as three tiles, and so does a kan.")));
    }
    if (count > size + 1)
      return say(
        t("The hand has {count} tiles. It can hold {most} at most.", { count, most: size + 1 }),
      );

    await readTableDraws(now(), signal);
    form.drawCount();
    const position = now();
    const [options, isOver] = [playOptions(position), isOutOfDraws(position)];
    const result = await bestPlay(options, signal);
    const commands = commandBox("play", { ...options, exact: Boolean(result.failure) });
    if (result.distance === 0 && (isOver || !result.discards?.length))
      return showFinished(result, position, commands);
    if (isOver) return say(t("No draws are left."));
    if (result.distance === null)
      return say(t("This hand cannot win with the tiles that are left."), notes(result), commands);

    const turn = { onTurn, drawn: position.drawn, enterDraw: () => set({ drawing: "own" }) };
    const figures = [advice(result, picker ? null : turn), commands];
    // Showing the panel again would drop a click on the picker.
    if (picker) picker.append(div("stack", figures));
    else output.show(headline(result, turn), figures);
  }

  /** @type {(result: any, position: Position, commands: Element) => void} */
  function showFinished(result, { drawn }, commands) {
    const text = result.goal === "ready" ? t("The hand is ready.") : t("The hand has won.");
    const onDraw = result.wins?.filter((/** @type {any} */ win) => win.card === drawn);
    const scores = result.wins && winsTable(onDraw.length ? onDraw : result.wins);
    output.show(
      text,
      heading(t("Best play"), false),
      el("p", { class: "big" }, text),
      scores ?? [helpfulTiles(result.discards?.[0] ?? result, true), notes(result)],
      commands,
    );
  }

  draw();
  return [form.node, ...output.nodes];
}
