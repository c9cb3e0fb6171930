// @ts-check
// Best play for a mahjong hand: the discards ranked, and the curve of winning.

import { lineChart } from "../chart.js";
import { button, div, el, quiet } from "../dom.js";
import { marked, number, percent, t } from "../language.js";
import { errorBox, heading } from "../parts.js";
import { distance, joined, mark, points, risk, withTiles } from "./figures.js";
import { helpfulTiles } from "./prospects.js";
import { tile } from "./tiles.js";
import { ACTIONS, callHeadline, callList, declaring } from "./verdict.js";

/** @typedef {import("./figures.js").Figures} Figures */
/**
 * @typedef {object} Turn
 * @property {(event: MouseEvent, discard?: string) => void} onTurn
 * @property {import("./verdict.js").OnCall} onCall
 * @property {(player: string) => void} enterTile
 * @property {boolean} offersDraw false while the user is asked for a tile
 * @property {string} called
 * @property {string} drawn
 */

const CURVES = 3;
const MOST_TIED = 3; // in the headline
const METHODS = marked({
  direct: "Exact, by direct play. Swaps that do not shorten the distance may do better.",
  optimal: "Exact, and no play does better.",
  detours: "Estimates (~), with detours allowed: {detours}. The exact floor is direct play.",
  table: "Estimates (~), at a table with three opponents.",
});

/** @param {Figures} result */
export const notes = ({ setup }) =>
  setup.notes.map((/** @type {string} */ note) => quiet(withTiles(note)));

/** @param {Figures} hand The last discard has none, as no draw is left. */
const chance = (hand) => hand.win_by.length > 0 && mark(hand) + percent(hand.win_by.at(-1), 2);
/** @param {Figures} hand */
const isScored = (hand) => "points" in hand;
/** @param {Figures} hand */
const value = (hand) => (isScored(hand) ? points(hand.points, mark(hand)) : chance(hand));

/** @type {(result: Figures, hand: Figures) => string} */
function within({ opponents, draws }, hand) {
  if (!draws) return t("beside folding, with no draws left");
  const span = draws === 1 ? t("on the last draw") : t("within {draws} draws", { draws });
  if (opponents) return t("beside folding, {span}", { span });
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
  if (result.calls) return callHeadline(result, turn.onCall);
  const best = bestOf(result);
  let figure = joined(distance(best), best.distance !== null && t("too large to work out"));
  if (best.win_by) {
    const worth = isFloor(result, best)
      ? t("at least {value}", { value: value(best) })
      : value(best);
    figure = best.distance === 0 ? t("ready") : `${worth} ${within(result, best)}`;
  }
  const drew = /^\d[mpsz]$/.test(turn.drawn) && withTiles(t("Drew {name}", { name: turn.drawn }));
  const decided = result.verdict?.best;
  /** @type {string[]} */
  const tied = decided?.discard ? [decided.discard] : (result.best?.slice(0, MOST_TIED) ?? []);
  const isDirect = result.play === "direct" && !result.opponents;
  const method = isDirect ? t("Best by direct play") : t("Best discard");
  const label = decided ? t(ACTIONS[decided.action]) : method;
  return {
    text: [drew && el("span", { class: "drew" }, drew), el("span", {}, figure)],
    actions: tied.length > 0 && [
      el("span", {}, label),
      tied.map((name, at) => discardButton(name, turn, `best-${at}`)),
    ],
  };
}

/** @param {Figures} result */
function safest({ discards: ranked, safest: card }) {
  const { danger } = ranked.find((/** @type {Figures} */ own) => own.card === card);
  const line = t("Safest discard: {card}, which deals in {danger}", { card, danger: risk(danger) });
  if (ranked[0].card === card) return line;
  return line + t("; {card} deals in {danger}", { ...ranked[0], danger: risk(ranked[0].danger) });
}

/** @param {Figures} result */
function summary(result) {
  const best = bestOf(result);
  // At a table the round ends first, so the draws that a win would take say little.
  const draws =
    !result.opponents && best.expected_draws > 0 && mark(best) + number(best.expected_draws, 2);
  const isTheVerdict = ["declare", "silent"].includes(result.verdict?.best.action);
  return div(
    "stack tight",
    heading(result.calls ? t("If you let it pass") : t("Best play"), best.estimate),
    div(
      "figure-head",
      best.win_by && isFloor(result, best) && quiet(t("at least")),
      best.win_by
        ? [el("span", { class: "big" }, value(best)), quiet(within(result, best))]
        : best.distance !== null && quiet(t("too large to work out")),
    ),
    quiet(
      joined(
        distance(best),
        best.win_by?.length && isScored(best) && t("{chance} to win", { chance: chance(best) }),
        draws && t("{draws} draws expected", { draws }),
        t("wall {wall}", result),
      ),
    ),
    best.riichi && !isTheVerdict && el("p", { id: "declaring" }, declaring(best.riichi)),
    result.safest && el("p", { id: "safest" }, withTiles(safest(result))),
    el(
      "p",
      { class: "quiet", id: "method" },
      t(METHODS[result.opponents ? "table" : result.play], result),
    ),
  );
}

/** @param {Figures} discard */
function discardFacts(discard) {
  if (discard.distance === null && !("danger" in discard && discard.estimate))
    return quiet(t("cannot win"));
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
  if (!best.win_by?.length || !best.distance) return null;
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
        discard.forbidden &&
          quiet(
            turn.called ? t("forbidden after this call") : t("forbidden: the void suit goes first"),
          ),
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
const drawButtons = ({ onTurn, enterTile }) =>
  div(
    "row",
    button(t("Draw a random tile"), (/** @type {MouseEvent} */ event) => onTurn(event), {
      class: "primary",
      "data-key": "draw",
    }),
    button(t("I enter my draw"), () => enterTile("me"), { "data-key": "enter-draw" }),
    button(t("Someone threw a tile"), () => enterTile("left"), { "data-key": "enter-throw" }),
  );

/** @param {Figures} result */
function model(result) {
  if (result.opponents)
    return t(
      "Three opponents may throw your waits, or end the round. Points are the worth beside folding, so danger can make them negative. No placings, reads or later calls.",
    );
  return isScored(bestOf(result))
    ? t(
        "One player, who wins on their own draw. Riichi locks the wait. No further calls, ippatsu or ura dora.",
      )
    : t("One player, who wins on their own draw. No further calls, scoring or yaku.");
}

/**
 * All that goes under the verdict.
 * @param {Figures} result
 * @param {Turn} turn
 */
export function advice(result, turn) {
  const moves = result.discards
    ? discards(result, turn)
    : [turn.offersDraw && drawButtons(turn), helpfulTiles(result, true)];
  return [
    callList(result, turn.onCall),
    summary(result),
    result.failure && [quiet(t("The estimate with detours failed:")), errorBox(result.failure)],
    notes(result),
    div("stack tight", moves),
    chart(result),
    quiet(model(result)),
  ];
}
