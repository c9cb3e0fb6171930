// @ts-check
// What each click changes in the state. A click that cannot be made gives its reason instead.

import { t } from "../language.js";
import { shuffled } from "../parts.js";
import { cardNames, obstacleWords, pileName, seatWord } from "./names.js";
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
import { after, PASS, readTurn, turnText } from "./turns.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("../work.js").State} State */
/** @typedef {import("./turns.js").Turn} Turn */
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
 * Ends a turn, and sends the next clicks to the seat that is then to move.
 * @type {(position: Position, turn: Turn, played?: State) => State}
 */
export function turnMade({ state, order }, turn, played = {}) {
  const next = after(order, turn, SEATS)?.turn;
  return {
    ...played,
    plays: `${played.plays ?? state.plays} ${turnText(turn)}`.trim(),
    lastPlay: "",
    ...(next && { cardsTo: next === "me" ? "myPlay" : PLAYED_BY[next] }),
  };
}

/**
 * What “Play these” plays: the cards entered for the seat to move, or those that I have chosen.
 * @type {(position: Position) => { turn: Turn, played?: State } | string}
 */
export function chosenTurn(position) {
  const { order, piles, moves, state } = position;
  if (order?.begun.length && (order.turn !== "me" || !piles.myPlay.length))
    return { turn: { seat: order.turn, cards: order.begun.join(""), over: order.table } };
  // Someone who only counts cards has ended no turn, and may play at any time.
  if (order && order.turn !== "me" && moves.some(readTurn))
    return t("First enter the play or the pass of: {seat}.", { seat: seatWord(order.turn) });
  const played = play(position, piles.myPlay);
  if (typeof played === "string") return played;
  const { begun = [], table = null } = order?.turn === "me" ? order : {};
  const cards = sorted([...begun, ...piles.myPlay]).join("");
  return { turn: { seat: "me", cards, kind: table ? "" : state.myKind, over: table }, played };
}

/** @type {(position: Position) => Outcome} */
export function pass(position) {
  const { order } = position;
  if (!order) return t("The turn is not known. See what the answer asks for.");
  if (order.begun.length)
    return t("To pass, first take back {cards}.", { cards: cardNames(order.begun) });
  if (!order.table) return t("The player who leads cannot pass.");
  return turnMade(position, { seat: order.turn, cards: PASS });
}

/** @type {(position: Position, seat: string, rank: string) => Outcome} */
export function chooseLastPlay({ state, piles }, seat, rank) {
  const chosen = readTurn(state.lastPlay);
  const cards = sorted(`${chosen?.seat === seat ? chosen.cards : ""}${rank}`);
  const pile = PLAYED_BY[seat];
  if (minus(cards, piles[pile]).length)
    return t("“{pile}” has no {cards}.", { pile: pileName(pile), cards: cardNames(cards) });
  return { lastPlay: turnText({ seat, cards: cards.join("") }) };
}

/** @type {(position: Position, kind: string) => State} Of the play on the table. */
export function withKind({ moves, order }, kind) {
  const table = /** @type {Turn} */ (order?.table);
  const at = moves.lastIndexOf(turnText(table));
  return { plays: moves.toSpliced(at, 1, turnText({ ...table, kind })).join(" ") };
}

/**
 * Takes back the moves that led from `before` to `recorded`, and leaves those made since.
 * @type {(position: Position, before: Position, recorded: Position) => State | null} null if gone
 */
export function withdrawn({ state, moves }, before, recorded) {
  const made = recorded.moves.slice(before.moves.length);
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
  if (move >= 0) {
    // The turn that had this card is open again.
    const end = moves.findIndex((each, at) => at > move && each.startsWith(`${seatOf(pile)}=`));
    const reopened = readTurn(moves[end] ?? "")?.cards.includes(rank) ? end : move;
    return { plays: moves.filter((_, at) => at !== move && at !== reopened).join(" ") };
  }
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
