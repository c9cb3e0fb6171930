// @ts-check
// What the library says of a play and of the best ones, for a game and a puzzle alike.

import { button, div, el, folded, quiet } from "../dom.js";
import { marked, number, percent, t } from "../language.js";
import { request } from "../server.js";
import { cardClass, cardNames, kindName, playName, rankName, turnName } from "./names.js";
import { PASS, playText, rotated } from "./turns.js";

/** @typedef {import("./turns.js").Turn} Turn */
/** @typedef {{ seats: Record<string, number>, sides: string[][], plays: object }} Game */
/** @typedef {{ wild?: string, without?: string[] }} Rules */

const LISTED = 5;
const METHODS = marked({
  solved: "Solved: every hand is open, and each side plays its best.",
  averaged:
    "Averaged: each of the {deals} possible deals was solved with open hands. You cannot see them, so only a sure play needs no guess later.",
  playouts:
    "Playouts: up to {deals} random deals were played out, with everyone following one plain rule. Real players differ.",
});
const BADGES = marked({ solved: "Solved", averaged: "Averaged", playouts: "Estimate" });

/** @type {(game: Game, seats: string[], landlord: string) => Record<string, string>} */
export function librarySeats(game, seats, landlord) {
  const names = Object.keys(game.seats);
  return Object.fromEntries(rotated(seats, landlord).map((seat, at) => [seat, names[at]]));
}

/**
 * The kinds that a play may be. If there is none, `fault` says why.
 * @type {(play: Turn, rules: Rules, signal: AbortSignal) => Promise<{ legal: string[], fault: string }>}
 */
export async function checkPlay({ cards, kind, over }, rules, signal) {
  const body = { game: "doudizhu", cards, beat: over ? playText(over) : undefined, ...rules };
  const { kinds, legal } = await request("/page/plays", body, signal);
  if (legal.length) return { legal: legal.includes(kind) ? [kind] : legal, fault: "" };
  const values = { cards: cardNames([...cards]), table: over && playName(over) };
  if (!kinds.length) return { legal, fault: t("These cards make no play: {cards}.", values) };
  const fault = over
    ? t("{cards} does not beat {table}.", values)
    : t("{cards} is banned.", values);
  return { legal, fault };
}

/** @type {(play: Turn, kinds: string[], choose: (kind: string) => void) => Element[]} */
export const kindQuestion = (play, kinds, choose) => [
  quiet(t("Which play is {cards}?", { cards: playName(play) })),
  div(
    "row",
    kinds.map((kind) => button(kindName(kind), () => choose(kind), { "data-key": `as-${kind}` })),
  ),
];

/** @type {(method: string, play: any) => string} */
export function verdict(method, { chance, sure }) {
  if (method === "solved") {
    if (chance === null) return t("undecided");
    return chance ? t("wins") : t("loses");
  }
  if (sure) return t("sure to win");
  if (chance === null) return t("not tried");
  if (method === "averaged") return t("{chance} of deals", { chance: percent(chance, 1) });
  return t("about {chance}", { chance: percent(chance, 0) });
}

/** @param {string} cards */
export const cardRow = (cards) =>
  el(
    "span",
    { class: "held" },
    [...cards].map((rank) => el("span", { class: cardClass(rank) }, rankName(rank))),
  );

/** @type {(solution: any, make: (play: Turn) => void) => Element} It stays in view on a phone. */
export const bestButton = ({ method, plays: [best] }, make) =>
  button([playName(best), el("small", {}, verdict(method, best))], () => make(best), {
    id: "best",
    class: "primary",
    "data-key": "best",
  });

/** @type {(solution: any, make: (play: Turn) => void, seatOf?: (name: string) => string) => unknown[]} */
export function solutionParts(
  { method, plays, deals },
  make,
  seatOf = (/** @type {string} */ name) => name,
) {
  /** @param {Turn[]} turns */
  const refutation = (turns) =>
    t("refuted by {turns}", {
      turns: turns.map((turn) => turnName({ ...turn, seat: seatOf(turn.seat) })).join(", "),
    });
  /** @param {any} play */
  function row(play) {
    const notes = [
      play.cards !== PASS && kindName(play.kind),
      play.reply && refutation(play.reply),
    ];
    const parts = [
      play.cards === PASS ? el("span", {}, playName(play)) : cardRow(play.cards),
      el("strong", {}, verdict(method, play)),
      el("small", {}, notes.filter(Boolean).join(" · ")),
    ];
    return button(parts, () => make(play), {
      class: `split-play advised${play.sure ? " sure" : ""}`,
      "data-key": `advised-${playText(play)}`,
    });
  }
  const rows = plays.map(row);
  const count = Math.max(LISTED, plays.filter((/** @type {any} */ play) => play.sure).length);
  const rest = rows.slice(count);
  return [
    div(
      "row",
      el("h2", {}, t("What to play")),
      el("span", { class: method === "solved" ? "badge" : "badge estimate" }, t(BADGES[method])),
    ),
    quiet(t("The best come first. Click one to play it.")),
    rows.slice(0, count),
    rest.length > 0 &&
      folded(t("Other plays: {count}", { count: rest.length }), false, div("stack tight", rest)),
    quiet(t(METHODS[method], { deals: number(deals ?? 0) })),
  ];
}
