// @ts-check
// A game is a starting position and a list of moves. This plays them, to find who holds how many
// cards, which are known, and what is amiss.

import { without } from "../parts.js";
import { after, readTurn, toMove } from "./turns.js";

/** @typedef {import("../work.js").State} State */
/** @typedef {ReturnType<typeof readPosition>} Position */
/**
 * @typedef {object} Obstacle
 * @property {string} kind
 * @property {string[]} [cards]
 * @property {string} [seat]
 * @property {string} [text]
 * @property {State} [readable]
 */

export const RANKS = [..."3456789TJQKA2XD"];
export const JOKERS = ["X", "D"];
export const LAIZI_RANKS = RANKS.filter((rank) => !JOKERS.includes(rank));
export const SEATS = ["left", "me", "right"]; // in the order of play
export const OTHERS = ["left", "right"];
/** @type {Record<string, string>} */
export const PLAYED_BY = { left: "byLeft", me: "byMe", right: "byRight" };
export const [PEASANT_CARDS, FACE_UP_CARDS, LANDLORD_CARDS] = [17, 3, 20];

/** The piles that clicks can go to. `mine` is what I still hold, and `myPlay` a part of it. */
export const PILES = ["mine", "faceUp", "myPlay", ...Object.values(PLAYED_BY)];

/** @type {State} The piles are those from when the count began. */
export const BLANK = {
  ...Object.fromEntries(PILES.map((name) => [name, ""])),
  plays: "", // the cards played since, each as `seat:rank`, and the turns that they made
  lastPlay: "", // a turn that is being picked from the played cards, where the order is unknown
  played: "", // cards with no owner: no position has any, so a link with some is not answered
  myKind: "", // of `myPlay`, if it makes two kinds
  landlord: "",
  laizi: "",
  cardsTo: "mine",
};

export const DECK = RANKS.flatMap((rank) => Array(JOKERS.includes(rank) ? 1 : 4).fill(rank));
/** @type {(cards: string[], taken: string[]) => string[]} */
export const minus = (cards, taken) => taken.reduce(without, cards);
/** @param {Iterable<string>} cards */
export const sorted = (cards) => RANKS.flatMap((rank) => [...cards].filter((c) => c === rank));
/** @type {<T>(value: (seat: string) => T) => Record<string, T>} */
const bySeat = (value) => Object.fromEntries(SEATS.map((seat) => [seat, value(seat)]));

/** @param {State} state A move that cannot be made is left out, and the link is then unreadable. */
function replay(state) {
  const piles = Object.fromEntries(PILES.map((name) => [name, sorted(state[name])]));
  const moves = state.plays.split(" ").filter((move) => {
    if (readTurn(move)) return true;
    const [seat, rank] = move.split(":");
    if (!SEATS.includes(seat) || !(seat === "me" ? piles.mine : RANKS).includes(rank)) return false;
    if (seat === "me") piles.mine = without(piles.mine, rank);
    piles[PLAYED_BY[seat]] = sorted([...piles[PLAYED_BY[seat]], rank]);
    return true;
  });
  return { piles, moves };
}

/**
 * A card out of turn, or from before the count began, leaves the order unknown.
 * @type {(state: State, moves: string[], landlord: string) => import("./turns.js").Order | null}
 */
function orderOf(state, moves, landlord) {
  const played = bySeat((seat) => [...state[PLAYED_BY[seat]]]);
  let order = Object.values(played).flat().length ? null : toMove(landlord);
  for (const move of moves) {
    const turn = readTurn(move);
    if (turn) {
      const lacks = minus(sorted(turn.cards), played[turn.seat]);
      order = lacks.length ? null : after(order, turn, SEATS);
    } else {
      const [seat, rank] = move.split(":");
      played[seat].push(rank);
      order = order?.turn === seat ? { ...order, begun: sorted([...order.begun, rank]) } : null;
    }
  }
  return order;
}

/** @param {State} state */
export function readPosition(state) {
  const { piles, moves } = replay(state);
  const plays = bySeat((seat) => piles[PLAYED_BY[seat]]);
  const dealtToMe = [...piles.mine, ...plays.me];
  const implied = dealtToMe.length >= LANDLORD_CARDS ? "me" : "";
  const landlord = SEATS.includes(state.landlord) ? state.landlord : implied;
  const dealt = bySeat((seat) => (seat === landlord ? LANDLORD_CARDS : PEASANT_CARDS));
  const seen = sorted([...dealtToMe, ...plays.left, ...plays.right]);
  const sizes = bySeat((seat) => dealt[seat] - plays[seat].length);
  const isUnderWay = landlord && SEATS.every((seat) => sizes[seat] > 0);
  return {
    state,
    moves,
    order: isUnderWay ? orderOf(state, moves, landlord) : null,
    piles,
    dealtToMe,
    landlord,
    dealt,
    seen,
    unseen: minus(DECK, seen),
    sizes,
    // The unseen cards that the landlord is sure to hold. A play uses up the face-up copy first.
    known: OTHERS.includes(landlord) ? minus(piles.faceUp, plays[landlord]) : [],
    opponents: landlord === "me" ? OTHERS : [landlord],
    laizi: LAIZI_RANKS.includes(state.laizi) ? state.laizi : null,
    pile: PILES.includes(state.cardsTo) ? state.cardsTo : BLANK.cardsTo,
  };
}

/** @type {(position: { landlord: string }, seat: string) => string} */
export const roleOf = ({ landlord }, seat) => {
  if (seat === landlord) return "landlord";
  return seat === "me" || landlord === "me" ? "peasant" : "partner";
};

/**
 * What a link has that is no card, seat or rank, and the state without it.
 * @type {(position: Position) => Obstacle | null}
 */
function unreadable({ state, moves, laizi }) {
  /** @type {State} */
  const readable = {
    ...Object.fromEntries(PILES.map((name) => [name, sorted(state[name]).join("")])),
    plays: moves.join(" "),
    landlord: SEATS.includes(state.landlord) ? state.landlord : "",
    laizi: laizi ?? "",
    played: "",
  };
  const names = Object.keys(readable).filter((key) => readable[key].length < state[key].length);
  const text = names.map((name) => `${name}=${state[name]}`).join(", ");
  return text ? { kind: "unreadable", text, readable } : null;
}

/**
 * Why no deal can lead to this position, if none can.
 * @type {(position: Position) => Obstacle | null}
 */
export function contradiction({ piles, seen, known, sizes, landlord }) {
  const extra = [...minus([...seen, ...known], DECK), ...minus(piles.faceUp, DECK)];
  if (extra.length) return { kind: "tooManyCopies", cards: [...new Set(extra)] };
  if (piles.faceUp.length > FACE_UP_CARDS) return { kind: "tooManyFaceUp" };
  // Until the landlord is named, either of the others may have had 20 cards.
  const seat = OTHERS.find((other) => sizes[other] < (landlord ? 0 : -FACE_UP_CARDS));
  if (seat) return { kind: "tooManyPlayed", seat };
  if (known.length && known.length > sizes[landlord]) return { kind: "faceUpLeft", cards: known };
  return null;
}

/** @type {(position: Position) => Obstacle | null} */
function wrongHand({ piles, dealtToMe, dealt, landlord }) {
  const counts = { count: dealtToMe.length, wanted: dealt.me };
  if (counts.count === counts.wanted) return null;
  if (!landlord && counts.count > PEASANT_CARDS) return { kind: "betweenHands", ...counts };
  const lacksFaceUp =
    counts.count === PEASANT_CARDS && counts.count + piles.faceUp.length === counts.wanted;
  if (lacksFaceUp) return { kind: "takeFaceUp" };
  return { kind: counts.count < counts.wanted ? "shortHand" : "longHand", ...counts };
}

/** @type {(position: Position) => Obstacle | null} */
function faceUpNotMine({ landlord, piles, dealtToMe }) {
  const cards = landlord === "me" ? minus(piles.faceUp, dealtToMe) : [];
  return cards.length ? { kind: "faceUpNotMine", cards } : null;
}

/** @type {(position: Position) => Obstacle | null} */
function ending({ sizes, landlord }) {
  const out = SEATS.filter((seat) => sizes[seat] === 0);
  if (out.length > 1) return { kind: "twoOut" };
  return out.length ? { kind: out[0] === landlord ? "landlordWon" : "peasantsWon" } : null;
}

/**
 * The first reason to give no figures. With none, every size follows from the plays.
 * @type {(position: Position) => Obstacle | null}
 */
export const obstacle = (position) =>
  unreadable(position) ??
  contradiction(position) ??
  wrongHand(position) ??
  (position.landlord ? null : { kind: "noLandlord" }) ??
  faceUpNotMine(position) ??
  ending(position);
