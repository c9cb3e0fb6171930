// The Mahjong view: enter or deal a hand, see the best discard, and play on.

import { button, div, el, quiet } from "../dom.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { commandBox, errorBox, heading, without } from "../parts.js";
import { Latest, Refusal, request } from "../server.js";
import { viewState } from "../state.js";
import { advice, headline } from "./advice.js";
import { tileForm } from "./form.js";
import { playTurn } from "./moves.js";
import { handSize, spell } from "./piles.js";
import {
  DEFAULTS,
  FIELDS,
  isOutOfDraws,
  overdrawnPile,
  playOptions,
  positionOf,
  readPosition,
} from "./position.js";
import { helpfulTiles, winsTable } from "./prospects.js";

const TYPING_MILLISECONDS = 350;
const DOUBLE_TAP_MILLISECONDS = 400;

export function mahjongView({ games, signal: leaving }) {
  const [latest, output] = [new Latest(leaving), outputPanel()];
  const { get, set, undoButton } = viewState("mahjong", DEFAULTS, draw);
  const now = () => positionOf(get(), games);
  const form = tileForm({ now, set, type, undoButton });
  const labels = Object.fromEntries(
    Object.entries(FIELDS).map(([name, own]) => [name, t(`mj.${own}`)]),
  );
  let isTyping = false;
  let lastTurn = -Infinity;

  function type(name, text) {
    isTyping = true;
    set(name === "hand" ? { hand: text, drawn: null } : { [name]: text }, { typing: name });
    isTyping = false;
  }

  function onTurn(event, discard) {
    // Some phones count no clicks, so a second tap is told by its time.
    const isSoon = event.timeStamp - lastTurn < DOUBLE_TAP_MILLISECONDS;
    if (event.detail > 1 || (isSoon && matchMedia("(pointer: coarse)").matches)) return;
    lastTurn = event.timeStamp;
    set(playTurn(now(), discard));
  }

  function draw() {
    output.working();
    form.draw();
    const pause = isTyping ? TYPING_MILLISECONDS : 0;
    const work = async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, pause));
      signal.throwIfAborted();
      const before = now();
      const refusals = await readPosition(before, signal);
      if (Object.keys(refusals).length) return refuse(refusals);
      // Drawing again for nothing would drop a click that is under way.
      if (!before.winning || Object.values(before.piles).includes(undefined)) form.draw();
      await answer(now(), signal);
    };
    latest.run(work, (refusal) =>
      refuse({ [overdrawnPile(now()) ?? FIELDS[refusal.argument] ?? "output"]: refusal }),
    );
  }

  /** `refusals` are by the field at fault. */
  function refuse(refusals) {
    const entries = Object.entries(refusals);
    form.draw(Object.fromEntries(entries.map(([name, refusal]) => [name, errorBox(refusal)])));
    const [[name, first]] = entries;
    const { message } = first;
    const cause = name === "output" ? message : `${t(`mj.${name}`)}: ${message}`;
    output.show(
      cause,
      el("h2", {}, t("mj.bestPlay")),
      name === "output" ? errorBox(first) : quiet(cause),
      div("row", button(t("mj.retry"), draw)),
    );
  }

  const say = (text, ...parts) =>
    output.show(text, el("h2", {}, t("mj.bestPlay")), el("p", {}, text), parts);
  const notes = (result) => result.setup.notes.map((note) => quiet(note));

  async function answer(position, signal) {
    const [count, { size }] = [handSize(position.piles.hand), position];
    if (count < size) return say(t("mj.short", { count, size }), quiet(t("mj.meldSize")));
    if (count > size + 1) return say(t("mj.long", { count, most: size + 1 }));

    const options = playOptions(position);
    const exactly = { ...options, exact: true };
    const ask = (body) => request("/api/play", body, signal, labels);
    const exact = await ask(exactly);
    const isOver = isOutOfDraws(position);
    if (exact.distance === 0 && (isOver || !exact.discards?.length)) {
      const text = t(exact.goal === "ready" ? "mj.alreadyReady" : "mj.won");
      const score = await winningScore(position, exactly, ask);
      return output.show(
        text,
        heading(t("mj.bestPlay"), false),
        el("p", { class: "big" }, text),
        score ?? [helpfulTiles(exact.discards?.[0] ?? exact, true), notes(exact)],
        commandBox("play", exactly),
      );
    }
    if (isOver) return say(t("mj.noDraws"));
    if (exact.distance === null)
      return say(t("mj.cannotWin"), notes(exact), commandBox("play", exactly));

    const isFinal = exact.play !== "direct";
    const commands = commandBox("play", ...(isFinal ? [exactly] : [options, exactly]));
    const { nodes, fill } = advice(exact, { commands, onTurn });
    fill(exact, isFinal ? exact.play : "searching", notes(exact));
    output.show(headline(exact), nodes);
    if (isFinal) return;
    try {
      const result = await ask(options);
      fill(result, result.play, notes(result));
      // Showing the panel again would drop a click that is under way.
      output.summarise(headline(result));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(exact, "failed", errorBox(error), notes(exact));
    }
  }

  draw();
  return [form.node, ...output.nodes];
}

/** A score depends on the winning tile, which is known if it was drawn here. */
async function winningScore({ state: { drawn, goal }, piles: { hand }, winning }, options, ask) {
  if (!winning.scoring || goal === "ready" || !hand.tiles.includes(drawn)) return null;
  const before = spell({ ...hand, tiles: without(hand.tiles, drawn) });
  const { wins } = await ask({ ...options, hand: before });
  return winsTable(wins.filter((win) => win.card === drawn));
}
