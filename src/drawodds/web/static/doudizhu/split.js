// @ts-check
// My hand as the fewest plays, and before the bid, whether to make one.

import { button, div, el, quiet } from "../dom.js";
import { number, percent, t } from "../language.js";
import { commandBox } from "../parts.js";
import { request } from "../server.js";
import { situation } from "./chances.js";
import { cardNames, kindName } from "./names.js";
import { minus } from "./position.js";
import { cardRow } from "./solution.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {(change: import("../work.js").State) => void} Setter */

/** @param {Position} position Only opponents count: a partner has no need to beat my play. */
export function splitOptions(position) {
  const { piles, landlord, opponents, sizes, seen } = position;
  const { game, holds, wild } = situation(position);
  const table = {
    deal: opponents.map((seat) => `${seat}=${sizes[seat]}`).join(","),
    seen: minus(seen, piles.mine).join("") || undefined,
    holds,
  };
  return { game, hand: piles.mine.join(""), ...(landlord && table), wild };
}

/** @type {(position: Position, signal: AbortSignal) => Promise<any>} */
export const askSplit = (position, signal) => request("/api/split", splitOptions(position), signal);

/** @param {any} split */
const splitHeadline = ({ fewest }) => t("Fewest plays: {count}", { count: fewest });

/** @param {any} split */
export function bidHeadline(split) {
  if (!split.bid) return splitHeadline(split);
  return split.bid.advised
    ? t("Bid: this hand is worth more as the landlord")
    : t("Pass: this hand is worth more as a peasant");
}

/** @param {any} split */
function bidding(split) {
  if (!split.bid) return quiet(t("There is no advice on the bid for this hand and these rules."));
  const { landlord, peasant, stakes, deals } = split.bid;
  const figures = { landlord: percent(landlord, 0), peasant: percent(peasant, 0), stakes };
  return el(
    "div",
    { id: "bid", class: "stack tight" },
    el("h2", {}, bidHeadline(split)),
    el(
      "p",
      {},
      t(
        "It wins about {landlord} as the landlord, for {stakes} stakes, and {peasant} as a peasant, for one.",
        figures,
      ),
    ),
    quiet(
      t("These are estimates: {deals} random deals were played out for each.", {
        deals: number(deals),
      }),
    ),
  );
}

/** @type {(position: Position, play: any, set: Setter) => Element} */
function playButton({ landlord }, { kind, cards, beatable, beaten }, set) {
  let risk = t("apps differ on what beats it");
  if (beatable === false) risk = t("cannot be beaten");
  else if (beaten) risk = t("can be beaten: {chance}", { chance: percent(beaten.probability, 1) });
  const parts = [cardRow(cards), el("small", {}, `${kindName(kind)} · ${risk}`)];
  if (!landlord) return div("split-play", parts);
  return button(parts, () => set({ myPlay: cards, myKind: kind }), {
    class: "split-play",
    "data-key": `split-${cards}`,
    "aria-label": `${t("Try {name}", { name: cardNames([...cards]) })}: ${risk}`,
  });
}

/** @param {any} split */
function strength({ fewest, dealt, extra, new_bomb: newBomb }) {
  /** @type {(spread: any) => Record<string, string>} */
  const figures = ({ cards, fewer, more, plays }) => ({
    cards,
    fewest,
    fewer: percent(fewer, 0),
    more: percent(more, 0),
    mean: plays.mean.toFixed(1),
  });
  const lines = [
    t(
      "Of dealt hands of {cards}, about {more} need more plays, and {fewer} fewer. Their mean is {mean}.",
      figures(dealt),
    ),
    extra &&
      t(
        "With the three face-up cards it needs {mean} plays on average: fewer than {fewest} in {fewer} of deals, and more in {more}.",
        figures(extra),
      ),
    newBomb && t("They add a bomb in {chance}.", { chance: percent(newBomb.probability, 1) }),
  ];
  return [
    lines.map((line) => line && el("p", {}, line)),
    quiet(t("Fewer plays are better, but high cards count too. This is no chance of winning.")),
  ];
}

/** @type {(position: Position, split: any, set: Setter) => Element} */
export const splitSection = (position, split, set) =>
  el(
    "div",
    { id: "split", class: "stack tight" },
    !position.landlord && bidding(split),
    el("h3", {}, splitHeadline(split)),
    div(
      "split-plays",
      split.plays.map((/** @type {any} */ play) => playButton(position, play, set)),
    ),
    !position.piles.byMe.length && strength(split),
    commandBox("split", splitOptions(position)),
  );
