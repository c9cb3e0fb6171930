// What a Dou Dizhu state means: who holds how many cards, which are known, and what is amiss.

import { copiesOf, without } from "../parts.js";

export const RANKS = [..."3456789TJQKA2XD"];
export const JOKERS = ["X", "D"];
export const LAIZI_RANKS = RANKS.filter((rank) => !JOKERS.includes(rank));
export const SEATS = ["left", "me", "right"];
export const OTHERS = ["left", "right"];
export const PLAYED_BY = { left: "byLeft", me: "byMe", right: "byRight" };
export const [PEASANT_CARDS, FACE_UP_CARDS] = [17, 3];

/** The piles that clicks can go to. `mine` is what I still hold, and `myPlay` a part of it. */
export const PILES = ["mine", "faceUp", "myPlay", ...Object.values(PLAYED_BY)];

export const EMPTY = {
  ...Object.fromEntries(PILES.map((name) => [name, ""])),
  played: "", // cards with no owner: no position has any, so a link with some is not answered
  landlord: "",
  laizi: "",
  cardsTo: "mine",
};

const copiesInDeck = (rank) => (JOKERS.includes(rank) ? 1 : 4);
export const DECK = RANKS.flatMap((rank) => Array(copiesInDeck(rank)).fill(rank));
export const minus = (cards, taken) => taken.reduce(without, cards);
export const sorted = (cards) => RANKS.flatMap((rank) => [...cards].filter((c) => c === rank));
const bySeat = (value) => Object.fromEntries(SEATS.map((seat) => [seat, value(seat)]));

export function readPosition(state) {
  const piles = Object.fromEntries(PILES.map((name) => [name, sorted(state[name])]));
  const plays = bySeat((seat) => piles[PLAYED_BY[seat]]);
  const dealtToMe = [...piles.mine, ...plays.me];
  // Only a landlord has had 20 cards.
  const implied = dealtToMe.length >= PEASANT_CARDS + FACE_UP_CARDS ? "me" : null;
  const landlord = SEATS.includes(state.landlord) ? state.landlord : implied;
  const dealt = bySeat((seat) => PEASANT_CARDS + (seat === landlord ? FACE_UP_CARDS : 0));
  const seen = sorted([...dealtToMe, ...plays.left, ...plays.right]);
  return {
    state,
    piles,
    dealtToMe,
    landlord,
    dealt,
    seen,
    unseen: minus(DECK, seen),
    sizes: bySeat((seat) => dealt[seat] - plays[seat].length),
    // The unseen cards that the landlord is sure to hold. A play uses up the face-up copy first.
    known: OTHERS.includes(landlord) ? minus(piles.faceUp, plays[landlord]) : [],
    opponents: landlord === "me" ? OTHERS : [landlord],
    laizi: LAIZI_RANKS.includes(state.laizi) ? state.laizi : null,
    pile: PILES.includes(state.cardsTo) ? state.cardsTo : EMPTY.cardsTo,
  };
}

export const roleOf = ({ landlord }, seat) => {
  if (seat === landlord) return "landlord";
  return seat === "me" || landlord === "me" ? "peasant" : "partner";
};

/** What a link has that is no card, seat or rank, and the state without it. */
function unreadable({ state, piles, laizi }) {
  const readable = {
    ...Object.fromEntries(PILES.map((name) => [name, piles[name].join("")])),
    landlord: SEATS.includes(state.landlord) ? state.landlord : "",
    laizi: laizi ?? "",
    played: "",
  };
  const names = Object.keys(readable).filter((key) => readable[key].length < state[key].length);
  const text = names.map((name) => `${name}=${state[name]}`).join(", ");
  return text ? { kind: "unreadable", text, readable } : null;
}

/** Why no deal can lead to this position, if none can. */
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

function wrongHand({ piles, dealtToMe, dealt }) {
  const counts = { count: dealtToMe.length, wanted: dealt.me };
  if (counts.count === counts.wanted) return null;
  const lacksFaceUp =
    counts.count === PEASANT_CARDS && counts.count + piles.faceUp.length === counts.wanted;
  if (lacksFaceUp) return { kind: "takeFaceUp" };
  return { kind: counts.count < counts.wanted ? "shortHand" : "longHand", ...counts };
}

function faceUpNotMine({ landlord, piles, dealtToMe }) {
  const cards = landlord === "me" ? minus(piles.faceUp, dealtToMe) : [];
  return cards.length ? { kind: "faceUpNotMine", cards } : null;
}

function ending({ sizes, landlord }) {
  const out = SEATS.filter((seat) => sizes[seat] === 0);
  if (out.length > 1) return { kind: "twoOut" };
  return out.length ? { kind: out[0] === landlord ? "landlordWon" : "peasantsWon" } : null;
}

/** The first reason to give no figures, or null. With none, every size follows from the plays. */
export const obstacle = (position) =>
  unreadable(position) ??
  contradiction(position) ??
  wrongHand(position) ??
  (position.landlord ? null : { kind: "noLandlord" }) ??
  faceUpNotMine(position) ??
  ending(position);
