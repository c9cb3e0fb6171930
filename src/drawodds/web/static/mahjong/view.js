// @ts-check
// The Mahjong view: enter or deal a hand, see the best discard, and play on.

import { button, div, el, quiet } from "../dom.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { commandBox, errorBox, heading } from "../parts.js";
import { Latest, Refusal, request } from "../server.js";
import { Work } from "../work.js";
import { advice, headline, notes } from "./advice.js";
import { meldTiles } from "./figures.js";
import { LABELS, tileForm } from "./form.js";
import { answerOffer, correct, playTurn, restarted } from "./moves.js";
import { tilePicker } from "./picker.js";
import { EMPTY, handSize } from "./piles.js";
import {
  BLANK,
  FIELDS,
  hasOpponents,
  isAboutToDraw,
  isOutOfDraws,
  overdrawnPile,
  playOptions,
  positionOf,
  readTableDraws,
  readTexts,
} from "./position.js";
import { helpfulTiles, winsTable } from "./prospects.js";
import { verdictLines } from "./verdict.js";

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
  /** @type {ReturnType<typeof tilePicker> | null} */
  let picker = null;

  /** @type {(name: string, text: string) => void} */
  function type(name, text) {
    isTyping = true;
    set(correct(now(), name, text), { typing: name });
    isTyping = false;
  }

  /** @param {MouseEvent} event Some phones count no clicks, so a second tap is told by its time. */
  function isSecondTap(event) {
    const isSoon = event.timeStamp - lastTurn < DOUBLE_TAP_MILLISECONDS;
    if (event.detail > 1 || (isSoon && matchMedia("(pointer: coarse)").matches)) return true;
    lastTurn = event.timeStamp;
    return false;
  }

  /** @type {(event: MouseEvent, discard?: string) => void} */
  function onTurn(event, discard) {
    if (isSecondTap(event)) return;
    set(playTurn(now(), discard) ?? {});
    if (picker) output.reveal();
  }

  /** @type {import("./verdict.js").OnCall} */
  function onCall(event, { meld }) {
    if (isSecondTap(event)) return;
    set(answerOffer(now(), meld && meldTiles(meld)) ?? {});
    output.reveal();
  }

  /** @param {string} player */
  function enterTile(player) {
    set({ drawing: "own" });
    picker?.choose(player);
    output.reveal();
  }

  /** @param {Position} position After my last draw, the others may still throw my wait. */
  function awaitsTile(position) {
    const goesOn = !isOutOfDraws(position) || hasOpponents(position);
    return position.state.drawing === "own" && isAboutToDraw(position) && goesOn;
  }

  function draw() {
    const before = now();
    picker = awaitsTile(before) ? tilePicker(before, set) : null;
    if (picker) output.show(picker.headline, picker.node);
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
      await answer(signal);
    };
    latest.run(answering, (/** @type {any} */ refusal) =>
      refuse({ [overdrawnPile(now()) ?? FIELDS[refusal.argument] ?? "output"]: refusal }),
    );
  }

  /** @param {Record<string, any>} refusals by the field at fault */
  function refuse(refusals) {
    picker = null;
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
  function say(text, ...parts) {
    if (picker) picker.fill({ verdict: el("p", {}, text) }, parts);
    else output.show(text, el("h2", {}, t("Best play")), el("p", {}, text), parts);
  }

  /**
   * One ranking is shown, once it is known: the exact floor's order is often another.
   * @type {(options: object, signal: AbortSignal) => Promise<any>}
   */
  async function bestPlay(options, signal) {
    try {
      return await request("/api/play", options, signal, labels);
    } catch (failure) {
      // Exact play is that of a player alone, so it cannot stand in for a table.
      if (!(failure instanceof Refusal) || failure.argument || hasOpponents(now())) throw failure;
      return {
        ...(await request("/api/play", { ...options, exact: true }, signal, labels)),
        failure,
      };
    }
  }

  /** @param {AbortSignal} signal */
  async function answer(signal) {
    const { piles, size, isDamaged, safe } = now();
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
    if (safe.some((tiles) => !tiles.length))
      return say(t("Enter the discards of each player who has declared riichi."));

    await readTableDraws(now(), signal);
    form.drawCount();
    const position = now();
    const [options, isOver] = [playOptions(position), isOutOfDraws(position)];
    const result = await bestPlay(options, signal);
    const commands = commandBox("play", { ...options, exact: Boolean(result.failure) });
    if (result.distance === 0 && !result.calls && (isOver || !result.discards?.length))
      return showFinished(result, position, commands);
    const hasChoice = result.opponents && (result.discards || result.calls);
    if (isOver && !hasChoice) return say(t("No draws are left."));
    if (result.distance === null && !hasChoice && !result.calls)
      return say(t("This hand cannot win with the tiles that are left."), notes(result), commands);

    const { drawn, called } = position;
    const turn = { onTurn, onCall, enterTile, drawn, called, offersDraw: !picker && !isOver };
    const [verdict, figures] = [verdictLines(result), [advice(result, turn), commands]];
    // Showing the panel again would drop a click on the picker.
    if (picker) picker.fill({ headline: result.calls && headline(result, turn), verdict }, figures);
    else output.show(headline(result, turn), verdict, figures);
  }

  /** @type {(result: any, position: Position, commands: Element) => void} */
  function showFinished(result, { drawn }, commands) {
    const text = result.goal === "ready" ? t("The hand is ready.") : t("The hand has won.");
    const onDraw = result.wins?.filter((/** @type {any} */ win) => win.card === drawn);
    const scores = result.wins && winsTable(onDraw.length ? onDraw : result.wins);
    const details = scores ?? [helpfulTiles(result.discards?.[0] ?? result, true), notes(result)];
    if (picker) return say(text, details, commands);
    const title = [heading(t("Best play"), false), el("p", { class: "big" }, text)];
    output.show(text, title, details, commands);
  }

  draw();
  return [form.node, ...output.nodes];
}
