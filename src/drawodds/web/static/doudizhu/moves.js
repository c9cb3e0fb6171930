// What each click changes in the state. A move that cannot be made is null.

import { shuffled } from "../parts.js";
import {
  DECK,
  EMPTY,
  FACE_UP_CARDS,
  PEASANT_CARDS,
  PLAYED_BY,
  SEATS,
  contradiction,
  minus,
  readPosition,
  sorted,
} from "./position.js";

const added = ({ state }, pile, cards) => ({ [pile]: state[pile] + cards.join("") });
const removed = ({ state }, pile, cards) => ({ [pile]: minus([...state[pile]], cards).join("") });
const moved = (position, from, to, cards) => ({
  ...removed(position, from, cards),
  ...added(position, to, cards),
});

export const canPlay = ({ piles }, cards) => cards.length > 0 && !minus(cards, piles.mine).length;

export const play = (position, cards) =>
  canPlay(position, cards) ? { ...moved(position, "mine", "byMe", cards), myPlay: "" } : null;

export const takeFaceUp = (position) => added(position, "mine", position.piles.faceUp);

/** Put a card on the pile that clicks go to. */
export function add(position, rank) {
  const { state, pile, piles, dealt, dealtToMe } = position;
  const addition = added(position, pile, [rank]);
  if (pile === "myPlay") return canPlay(position, [...piles.myPlay, rank]) ? addition : null;
  // While my cards are short, these are plays from before the count began.
  if (pile === "byMe" && dealtToMe.length >= dealt.me) return play(position, [rank]);
  return contradiction(readPosition({ ...state, ...addition })) ? null : addition;
}

export function takeBack(position, rank) {
  const { pile, piles } = position;
  if (!piles[pile].includes(rank)) return null;
  if (pile === "byMe") return moved(position, pile, "mine", [rank]);
  return { ...removed(position, pile, [rank]), ...(pile === "mine" && { myPlay: "" }) };
}

/** A new game, with the same landlord if one is named. */
export function randomDeal(position) {
  const landlord = position.landlord ?? shuffled(SEATS)[0];
  const deck = shuffled(DECK);
  const faceUp = deck.splice(0, FACE_UP_CARDS);
  const mine = [...deck.slice(0, PEASANT_CARDS), ...(landlord === "me" ? faceUp : [])];
  return {
    ...EMPTY,
    landlord,
    mine: sorted(mine).join(""),
    faceUp: sorted(faceUp).join(""),
    cardsTo: PLAYED_BY[landlord],
  };
}
