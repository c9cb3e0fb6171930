// @ts-check
// Best play for a mahjong hand: the discards ranked, and the curve of winning.

import { lineChart } from "../chart.js";
import { button, div, el, quiet } from "../dom.js";
import { marked, number, percent, t } from "../language.js";
import { errorBox, heading } from "../parts.js";
import { helpfulTiles } from "./prospects.js";
import { tile } from "./tiles.js";

/** @typedef {any} Figures of a hand or a discard, as the library's JSON has them */
/**
 * @typedef {object} Turn
 * @property {(event: MouseEvent, discard?: string) => void} onTurn
 * @property {() => void} enterDraw
 * @property {string} drawn
 */

const CURVES = 3;
const MOST_TIED = 3; // in the headline
const METHODS = marked({
  direct: "Exact, by direct play. Swaps that do not shorten the distance may do better.",
  optimal: "Exact, and no play does better.",
  detours: "Estimates (~), with detours allowed: {detours}. The exact floor is direct play.",
});

/** @param {string} text Each tile that it names is drawn. */
export const withTiles = (text) =>
  text
    .split(/\b(\d[mps]|[1-7]z)\b/)
    .map((part, at) => (at % 2 ? el("span", { class: "inline-tile" }, tile(part)) : part));

/** @param {Figures} result */
export const notes = ({ setup }) =>
  setup.notes.map((/** @type {string} */ note) => quiet(withTiles(note)));

/** @param {...unknown} facts */
const joined = (...facts) => facts.filter(Boolean).join(" · ");
/** @param {Figures} hand */
const mark = (hand) => (hand.estimate ? "~" : "");
/** @param {Figures} hand */
const chance = (hand) => mark(hand) + percent(hand.win_by.at(-1), 2);
/** @param {Figures} hand */
const isScored = (hand) => "points" in hand;
/** @param {Figures} hand */
const value = (hand) =>
  isScored(hand)
    ? t("{points} points", { points: mark(hand) + number(hand.points) })
    : chance(hand);
/** @param {Figures} hand */
const distance = (hand) =>
  hand.distance === 0 ? t("ready") : t("{distance} away (shanten {shanten})", hand);

/** @param {Figures} hand */
function within(hand) {
  const draws = hand.win_by.length;
  const span = draws === 1 ? t("on the last draw") : t("within {draws} draws", { draws });
  return isScored(hand) ? t("expected {span}", { span }) : span;
}

/** @param {Figures} result Its own values are each the best over all discards, so may mix several. */
const bestOf = (result) => result.discards?.[0] ?? result;

/** @type {(result: Figures, hand: Figures) => boolean} Best play may beat direct play's values. */
const isFloor = ({ play }, hand) => play !== "optimal" && !hand.estimate && hand.distance > 0;

/** @type {(name: string, turn: Turn, key: string) => Element} */
const discardButton = (name, { onTurn }, key) =>
  button(tile(name), (/** @type {MouseEvent} */ event) => onTurn(event, name), {
    class: "tile-button",
    "aria-label": t("Discard {name}", { name }),
    "data-key": key,
  });

/**
 * The answer in one line, with the tile just drawn, and the best discard to tap.
 * @param {Figures} result
 * @param {Turn} turn
 */
export function headline(result, turn) {
  const best = bestOf(result);
  let figure = joined(distance(best), t("too large to work out"));
  if (best.win_by) {
    const worth = isFloor(result, best)
      ? t("at least {value}", { value: value(best) })
      : value(best);
    figure = best.distance === 0 ? t("ready") : `${worth} ${within(best)}`;
  }
  const drew = /^\d[mpsz]$/.test(turn.drawn) && withTiles(t("Drew {name}", { name: turn.drawn }));
  /** @type {string[]} */
  const tied = result.best?.slice(0, MOST_TIED) ?? [];
  const label = result.play === "direct" ? t("Best by direct play") : t("Best discard");
  return {
    text: [drew && el("span", { class: "drew" }, drew), el("span", {}, figure)],
    actions: tied.length > 0 && [
      el("span", {}, label),
      tied.map((name, at) => discardButton(name, turn, `best-${at}`)),
    ],
  };
}

/** @param {Figures} riichi */
function declaring({ declare, declared, free }) {
  if (free === null) return t("Riichi: declare it, since this method keeps the wait.");
  const values = { declared: number(declared), free: number(free) };
  return declare
    ? t("Riichi: declare it, for {declared} points against ~{free} if free.", values)
    : t("Riichi: stay free, for ~{free} points against {declared} if declared.", values);
}

/** @param {Figures} result */
function safest({ discards: ranked, safest: card }) {
  const { danger } = ranked.find((/** @type {Figures} */ own) => own.card === card);
  const line = t("Safest discard: {card}, which deals in {danger}", { card, danger: risk(danger) });
  if (ranked[0].card === card) return line;
  return line + t("; {card} deals in {danger}", { ...ranked[0], danger: risk(ranked[0].danger) });
}

/** @param {number} danger */
export const risk = (danger) => (danger ? `~${percent(danger, 1)}` : "0%");

/** @param {Figures} result */
function summary(result) {
  const best = bestOf(result);
  const draws = best.expected_draws > 0 && mark(best) + number(best.expected_draws, 2);
  return div(
    "stack tight",
    heading(t("Best play"), best.estimate),
    div(
      "figure-head",
      best.win_by && isFloor(result, best) && quiet(t("at least")),
      best.win_by
        ? [el("span", { class: "big" }, value(best)), quiet(within(best))]
        : quiet(t("too large to work out")),
    ),
    quiet(
      joined(
        distance(best),
        best.win_by && isScored(best) && t("{chance} to win", { chance: chance(best) }),
        draws && t("{draws} draws expected", { draws }),
        t("wall {wall}", result),
      ),
    ),
    best.riichi && el("p", { id: "declaring" }, declaring(best.riichi)),
    result.safest && el("p", { id: "safest" }, withTiles(safest(result))),
    el("p", { class: "quiet", id: "method" }, t(METHODS[result.play], result)),
  );
}

/** @param {Figures} discard */
function discardFacts(discard) {
  if (discard.distance === null) return quiet(t("cannot win"));
  if (!discard.win_by) return [quiet(distance(discard)), quiet(t("too large to work out"))];
  return [
    el("strong", {}, value(discard)),
    quiet(joined(distance(discard), isScored(discard) && chance(discard))),
    discard.floor && quiet(t("at least {value}", { value: value(discard.floor) })),
  ];
}

/** @param {Figures} result */
function chart(result) {
  /** @type {(name: string, hand: Figures, reference?: boolean) => object} */
  const curve = (name, { win_by: chances }, reference = false) => ({
    name,
    legend: withTiles(name),
    reference,
    points: chances.map((/** @type {number} */ each, /** @type {number} */ at) => [at + 1, each]),
  });
  const best = bestOf(result);
  if (!best.win_by || best.distance === 0) return null;
  /** @type {Figures[]} */
  const hands = result.discards ?? [result];
  const curves = hands
    .filter((hand) => hand.win_by && !hand.forbidden)
    .slice(0, CURVES)
    .map((hand) =>
      curve(hand.card ? t("Discard {name}", { name: hand.card }) : t("Best play"), hand),
    );
  if (best.floor) curves.push(curve(t("exact floor"), best.floor, true));
  return lineChart(curves, { xLabel: t("draws") });
}

/** @type {(result: Figures, turn: Turn) => unknown} */
function discards({ discards: ranked, best }, turn) {
  /** @type {(discard: Figures, at: number) => Element} */
  const row = (discard, at) =>
    el(
      "li",
      { class: best.includes(discard.card) && "best" },
      discardButton(discard.card, turn, `discard-${at}`),
      div(
        "discard-facts",
        discardFacts(discard),
        discard.forbidden && quiet(t("forbidden: the void suit goes first")),
        "danger" in discard &&
          el(
            "p",
            { class: "quiet risk" },
            t("deals in {danger}", { danger: risk(discard.danger) }),
          ),
      ),
      helpfulTiles(discard, at === 0),
    );
  return [
    el("h3", {}, t("Click a discard to play on.")),
    el("ol", { class: "discards" }, ranked.map(row)),
  ];
}

/** @param {Turn} turn */
const drawButtons = ({ onTurn, enterDraw }) =>
  div(
    "row",
    button(t("Draw a random tile"), (/** @type {MouseEvent} */ event) => onTurn(event), {
      class: "primary",
      "data-key": "draw",
    }),
    button(t("I enter my draw"), enterDraw, { "data-key": "enter-draw" }),
  );

/**
 * @param {Figures} result
 * @param {Turn | null} turn null while the user is asked for their draw
 */
export function advice(result, turn) {
  const moves =
    result.discards && turn
      ? discards(result, turn)
      : [turn && drawButtons(turn), helpfulTiles(result, true)];
  const model = isScored(bestOf(result))
    ? t(
        "One player, who wins on their own draw. Riichi locks the wait. No further calls, ippatsu or ura dora.",
      )
    : t("One player, who wins on their own draw. No further calls, scoring or yaku.");
  return [
    summary(result),
    result.failure && [quiet(t("The estimate with detours failed:")), errorBox(result.failure)],
    notes(result),
    div("stack tight", moves),
    chart(result),
    quiet(model),
  ];
}
