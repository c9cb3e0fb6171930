// @ts-check
// One step of a review: the table as the player saw it, and the library's verdict with its figures.

import { button, div, el, quiet } from "../dom.js";
import { t } from "../language.js";
import { inlineTile, joined, meldTiles, points, risk, withTiles } from "../mahjong/figures.js";
import { total, withCopies } from "../mahjong/prospects.js";
import { tile } from "../mahjong/tiles.js";
import { ACTIONS } from "../mahjong/verdict.js";
import { errorBox } from "../parts.js";
import { playersHand, seats, tileLegend, winningHand } from "./table.js";

/** @typedef {import("./findings.js").Findings} Findings */
/** @typedef {import("./steps.js").Step} Step */

/** @param {number | null} worth */
const worthOf = (worth) => typeof worth === "number" && el("strong", {}, points(worth, "~"));

/** @param {any} decision */
function comparedDiscards({ discard, best, compared }) {
  const row = (/** @type {any} */ { card, distance, shanten, useful, points: worth, danger }) =>
    el(
      "li",
      { class: best.includes(card) && "best" },
      tile(card),
      div(
        "discard-facts",
        worthOf(worth),
        quiet(
          joined(
            card === discard && t("thrown"),
            best.includes(card) && t("best"),
            distance === null ? t("cannot win") : `${t("shanten")} ${shanten ?? distance - 1}`,
          ),
        ),
        danger !== null &&
          el("p", { class: "quiet risk" }, t("deals in {danger}", { danger: risk(danger) })),
      ),
      div("helpful", quiet(t("Useful: {count}", { count: total(useful) })), withCopies(useful)),
    );
  return compared.length > 0 && el("ol", { class: "discards" }, compared.map(row));
}

/** @param {any} choice a call or a declaration */
function comparedActions({ chosen, other, cost }) {
  const row = (/** @type {any} */ side) =>
    el(
      "li",
      { class: cost !== null && side === (cost > 0 ? other : chosen) && "best" },
      el(
        "span",
        {},
        `${t(ACTIONS[side.action])} `,
        side.meld && meldTiles(side.meld).map(inlineTile),
        side.meld && side.discard && withTiles(` · ${t("Discard {name}", { name: side.discard })}`),
        side === chosen && el("small", { class: "quiet" }, t("your choice")),
      ),
      worthOf(side.points),
    );
  return el("ol", { class: "actions" }, [chosen, other].map(row));
}

const dealInBadge = () => el("span", { class: "badge dealt-in" }, `✕ ${t("deal-in")}`);

/** @param {any} choice */
const verdict = ({ says, mistake, judged, dealt_in: hasDealtIn }) =>
  el(
    "p",
    { class: mistake ? "said error" : "said" },
    !judged && el("span", { class: "badge estimate" }, t("not judged")),
    hasDealtIn && dealInBadge(),
    withTiles(says),
  );

/** @type {(step: Step, found: Findings, retry: () => void) => unknown} */
function verdicts(step, found, retry) {
  const failure = found.failureOf(step);
  if (failure) return [errorBox(failure), div("row", button(t("Try again"), retry))];
  if (found.awaits(step))
    return el("p", { class: "quiet awaited", role: "status" }, t("Working out the figures…"));
  if (step.kind === "forced") {
    const words = t("In riichi, you had to throw {tile}.", { tile: step.entry.discard });
    return el("p", { class: "said" }, withTiles(words));
  }
  return step.choices.map(verdict);
}

/** @type {(sentence: string | null, found: Findings) => unknown} */
export const dealIn = (sentence, found) =>
  sentence && el("p", { class: "deal-in" }, dealInBadge(), withTiles(sentence, found.match?.names));

/** @type {(outcome: any, found: Findings) => Element} */
function finalHands({ winners, hands, tile: winning, scene }, found) {
  const winner = (/** @type {number} */ seat, /** @type {number} */ at) => [
    el("h3", {}, t("The winning hand: {player}", { player: found.nameOf(seat) })),
    hands[at]?.length ? null : quiet(t("The log hides its tiles.")),
    winningHand(hands[at] ?? [], winning, scene.rivers[seat]),
  ];
  return div(
    "stack tight",
    winners.map(winner),
    !winners.includes(found.seat) && [
      el("h3", {}, t("Your hand")),
      playersHand(scene, Number(found.seat)),
    ],
  );
}

/** @param {any} scene */
const facts = ({ draws, indicators }, isOver = false) =>
  div(
    "row",
    quiet(joined(!isOver && `${t("Draws left")} ${draws}`, t("Dora indicators"))),
    indicators.map(inlineTile),
  );

/** @type {(step: Step, found: Findings, retry: () => void) => unknown} */
export function stepParts(step, found, retry) {
  const { kind, entry } = step;
  const [played, table] = [found.rounds[step.round - 1], seats(step, found)];
  if (kind === "end") {
    const hands = finalHands(entry, found);
    const outcome = el("p", { class: "said" }, withTiles(entry.says, found.match?.names));
    const words = [outcome, dealIn(played.deal_in, found)];
    return [facts(entry.scene, true), words, hands, table, tileLegend(hands, table)];
  }
  const isFinal = entry.judged && !found.awaits(step) && !found.failureOf(step);
  const hand = playersHand(
    entry.scene,
    Number(found.seat),
    entry.discard,
    isFinal ? entry.best : [],
  );
  const figures = (/** @type {any} */ choice) =>
    choice.chosen ? comparedActions(choice) : comparedDiscards(choice);
  return [
    facts(entry.scene),
    hand,
    div(
      "stack tight verdicts",
      verdicts(step, found, retry),
      entry.dealt_in && kind === "forced" && dealIn(played.deal_in, found),
    ),
    table,
    tileLegend(hand, table),
    isFinal && step.choices.map(figures),
  ];
}
