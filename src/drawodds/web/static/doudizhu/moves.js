// @ts-check
// What each click changes in the state. A click that cannot be made gives its reason instead.

import { t } from "../language.js";
import { shuffled } from "../parts.js";
import { cardNames, obstacleWords, pileName } from "./names.js";
import {
  BLANK,
  contradiction,
  DECK,
  FACE_UP_CARDS,
  minus,
  PEASANT_CARDS,
  PLAYED_BY,
  readPosition,
  SEATS,
  sorted,
} from "./position.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("../work.js").State} State */
/** @typedef {State | string} Outcome */

/** @type {(position: Position, pile: string, cards: string[]) => State} */
const added = ({ state }, pile, cards) => ({ [pile]: state[pile] + cards.join("") });

/** @type {(position: Position, seat: string, cards: string[]) => State} */
const played = ({ moves }, seat, cards) => ({
  plays: [...moves, ...cards.map((rank) => `${seat}:${rank}`)].join(" "),
});

/** @param {string[]} cards */
const notHeld = (cards) =>
  t("Your hand does not have all of {cards}.", { cards: cardNames(cards) });

/** @param {string} pile */
const seatOf = (pile) => SEATS.find((seat) => PLAYED_BY[seat] === pile);

/** @type {(position: Position, cards: string[]) => boolean} */
export const canPlay = ({ piles }, cards) => cards.length > 0 && !minus(cards, piles.mine).length;

/** @type {(position: Position, cards: string[]) => Outcome} */
export function play(position, cards) {
  if (!cards.length) return t("Choose “Try a play” and click some of your cards first.");
  if (!canPlay(position, cards)) return notHeld(cards);
  return { ...played(position, "me", cards), myPlay: "", myKind: "" };
}

/**
 * Takes back the play that was chosen in `before`, and leaves the moves made since.
 * @type {(position: Position, before: Position) => State | null} null if it has gone already
 */
export function withdrawn({ state, moves }, before) {
  const made = before.piles.myPlay.map((rank) => `me:${rank}`);
  const starts = (/** @type {string[]} */ all) =>
    [...all.keys()].filter((at) => made.every((move, step) => all[at + step] === move));
  const start = starts(moves)[starts(before.moves).length];
  if (start === undefined || state.mine !== before.state.mine) return null;
  return { plays: moves.toSpliced(start, made.length).join(" ") };
}

/** @param {Position} position */
export const takeFaceUp = (position) => added(position, "mine", position.piles.faceUp);

/**
 * Puts a card on the pile that clicks go to.
 * @type {(position: Position, rank: string) => Outcome}
 */
export function add(position, rank) {
  const { state, pile, piles, dealt, dealtToMe, landlord } = position;
  if (pile === "myPlay") {
    const cards = [...piles.myPlay, rank];
    return canPlay(position, cards) ? added(position, pile, [rank]) : notHeld(cards);
  }
  // Until my cards are all there, these are plays from before the count began.
  const seat = Boolean(landlord) && dealtToMe.length >= dealt.me && seatOf(pile);
  if (seat === "me") return play(position, [rank]);
  const change = seat ? played(position, seat, [rank]) : added(position, pile, [rank]);
  const fault = contradiction(readPosition({ ...state, ...change }));
  return fault ? obstacleWords(fault)[0] : change;
}

/**
 * Only a card that I played from my hand goes back into it.
 * @type {(position: Position, rank: string) => Outcome}
 */
export function takeBack(position, rank) {
  const { state, pile, piles, moves } = position;
  if (!piles[pile].includes(rank))
    return t("“{pile}” has no {cards}.", { pile: pileName(pile), cards: cardNames([rank]) });
  const move = moves.lastIndexOf(`${seatOf(pile)}:${rank}`);
  if (move >= 0) return { plays: moves.toSpliced(move, 1).join(" ") };
  return { [pile]: state[pile].replace(rank, ""), ...(pile === "mine" && { myPlay: "" }) };
}

/** @param {Position} position A new game, with the same landlord if one is named. */
export function randomDeal(position) {
  const landlord = position.landlord || shuffled(SEATS)[0];
  const deck = shuffled(DECK);
  const faceUp = deck.splice(0, FACE_UP_CARDS);
  const mine = [...deck.slice(0, PEASANT_CARDS), ...(landlord === "me" ? faceUp : [])];
  return {
    ...BLANK,
    landlord,
    mine: sorted(mine).join(""),
    faceUp: sorted(faceUp).join(""),
    cardsTo: PLAYED_BY[landlord],
  };
}
