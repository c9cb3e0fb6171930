// @ts-check
// One discard of a review: the table as the player saw it, and the verdict with its reason.

import { div, el, quiet } from "../dom.js";
import { marked, number, t } from "../language.js";
import { risk, withTiles } from "../mahjong/figures.js";
import { total, withCopies } from "../mahjong/prospects.js";
import { tile } from "../mahjong/tiles.js";
import { without } from "../parts.js";
import { mahjongLink } from "./link.js";

/** @typedef {import("./view.js").Step} Step */

const EXCUSES = marked({
  riichi: "it is safer against a riichi",
  "open hand": "it is safer against an open hand",
  call: "it keeps a hand to call for",
  null: "the gap is too small to be sure",
});

/** @param {Step} step */
export const title = ({ round, decision }) =>
  t("{round}, turn {turn}", { round, turn: decision.turn });

/** @type {(name: string, marks: Record<string, unknown>) => Element} */
const placed = (name, marks) =>
  el(
    "span",
    { class: ["placed", ...Object.keys(marks).filter((own) => marks[own])].join(" ") },
    tile(name),
  );

/** @param {any} river */
const melds = ({ melds: each, closed }) =>
  each.map((/** @type {string[]} */ tiles, /** @type {number} */ at) =>
    el("span", { class: closed.includes(at) ? "meld closed" : "meld" }, tiles.map(tile)),
  );

/** @type {(river: any, name: string, isOwn: boolean) => Element} */
const seatBox = (river, name, isOwn) =>
  div(
    isOwn ? "seat own" : "seat",
    div(
      "seat-name",
      el("span", { class: "inline-tile" }, tile(river.wind)),
      el("span", {}, name),
      !isOwn && river.riichi !== null && el("span", { class: "badge estimate" }, t("riichi")),
    ),
    div(
      "river",
      river.tiles.map((/** @type {string} */ own, /** @type {number} */ at) =>
        placed(own, { called: river.called.includes(at), declared: at === river.riichi }),
      ),
    ),
    div("row", melds(river)),
  );

/** @param {any} decision */
function hand({ scene: { tiles, drawn }, discard, best }) {
  /** @type {string[]} */
  const held = drawn ? [...without(tiles, drawn), drawn] : tiles;
  const marks = (/** @type {string} */ own, /** @type {number} */ at) => ({
    drawn: drawn && at === held.length - 1,
    thrown: at === held.lastIndexOf(discard),
    advised: best.includes(own) && at === held.lastIndexOf(own),
  });
  return div(
    "own-hand",
    held.map((own, at) => placed(own, marks(own, at))),
  );
}

/** @param {any} decision */
function verdict({ discard: card, best, cost, mistake, excuse }) {
  if (cost === null) return t("{card} was not valued.", { card });
  if (!cost)
    return best.includes(card)
      ? t("{card} was the best discard.", { card })
      : t("{card} cost no points.", { card });
  const reason = mistake
    ? t("A mistake.")
    : t("No mistake: {reason}.", { reason: t(EXCUSES[excuse]) });
  return t("{card} cost {points} points. {verdict}", {
    card,
    points: `~${number(cost)}`,
    verdict: reason,
  });
}

/** @type {(decision: any) => (each: any) => Element} */
const compared =
  ({ discard, best }) =>
  ({ card, distance, useful, points, danger }) =>
    el(
      "li",
      { class: best.includes(card) && "best" },
      tile(card),
      div(
        "discard-facts",
        points !== null && el("strong", {}, t("{points} points", { points: `~${number(points)}` })),
        quiet(
          [card === discard && t("thrown"), best.includes(card) && t("best")]
            .concat(distance === null ? t("cannot win") : `${t("shanten")} ${distance - 1}`)
            .filter(Boolean)
            .join(" · "),
        ),
        danger !== null &&
          el("p", { class: "quiet risk" }, t("deals in {danger}", { danger: risk(danger) })),
      ),
      div("helpful", quiet(t("Useful: {count}", { count: total(useful) })), withCopies(useful)),
    );

/** @type {(step: Step, seat: number, names: string[]) => unknown} */
export function decisionParts(step, seat, names) {
  const { decision } = step;
  const { rivers, indicators } = decision.scene;
  const seats = [1, 2, 3, 0].map((after) => (seat + after) % rivers.length);
  const name = (/** @type {number} */ at) => names[at] || t("seat {seat}", { seat: at });
  return [
    div(
      "row",
      el("h2", {}, title(step)),
      quiet(t("Draws left"), " ", decision.draws, " · ", t("Dora indicators")),
      indicators.map((/** @type {string} */ own) =>
        el("span", { class: "inline-tile" }, tile(own)),
      ),
    ),
    hand(decision),
    el("p", { id: "verdict", class: decision.mistake && "error" }, withTiles(verdict(decision))),
    div(
      "seats",
      seats.map((at) => seatBox(rivers[at], name(at), at === seat)),
    ),
    el("ol", { class: "discards" }, decision.compared.map(compared(decision))),
    el("p", {}, mahjongLink(decision.scene, seat)),
    quiet(t("Points are estimates (~) of what the hand can expect by self-draw, with no calls.")),
  ];
}
