// @ts-check
// The words for this view's cards, seats and piles, and for what is amiss.

import { marked, t } from "../language.js";
import { JOKERS, roleOf } from "./position.js";
import { PASS } from "./turns.js";

const NAMES = marked({
  left: "Left",
  me: "Me",
  right: "Right",
  landlord: "landlord",
  peasant: "peasant",
  partner: "partner",
  X: "small joker",
  D: "big joker",
});
const PILE_NAMES = marked({
  mine: "My hand",
  faceUp: "Face-up",
  myPlay: "Try a play",
  byLeft: "Left played",
  byMe: "I played",
  byRight: "Right played",
  puzzleLeft: "Left",
  puzzleMe: "Me",
  puzzleRight: "Right",
  puzzleTable: "To beat",
});
const KINDS = marked({
  single: "single",
  pair: "pair",
  triple: "triple",
  triple_with_single: "triple with a single",
  triple_with_pair: "triple with a pair",
  straight: "straight",
  pair_chain: "chain of pairs",
  plane: "plane",
  plane_with_singles: "plane with singles",
  plane_with_pairs: "plane with pairs",
  four_with_singles: "four with two singles",
  four_with_pairs: "four with two pairs",
  bomb: "bomb",
  rocket: "rocket",
});
const AMISS = marked({
  shortHand: "Enter your hand: {count} of {wanted} cards so far",
  longHand: "You have {count} cards, and should have {wanted}",
  noLandlord: "Who is the landlord?",
  takeFaceUp: "Are the face-up cards in your hand yet?",
  faceUpNotMine: "Your hand lacks the face-up {cards}",
  unreadable: "Part of this link cannot be read",
  tooManyCopies: "The deck has fewer copies of {cards}",
  tooManyFaceUp: "Only three cards are face up",
  tooManyPlayed: "{seat} has played more cards than were dealt",
  faceUpLeft: "The landlord has too few cards left to hold {cards}",
  twoOut: "More than one player has no cards left",
  landlordWon: "The landlord has won",
  peasantsWon: "The peasants have won",
  betweenHands: "You have {count} cards so far",
});
const REMEDIES = marked({
  shortHand:
    "Choose “My hand” and click your cards. In a game under way, put those that you have played under “I played”.",
  longHand:
    "A peasant has 17 cards and the landlord 20, with those played. Check who is landlord, or take cards back from “My hand”.",
  noLandlord: "Choose under “Landlord”, then enter the three cards under “Face-up”.",
  takeFaceUp: "The landlord has 20 cards, and you have entered 17.",
  faceUpNotMine: "The landlord takes the face-up cards. Check them, your hand and who is landlord.",
  unreadable: "Check {text}. Cards are written 3456789TJQKA2XD.",
  tooManyCopies: "Take one back, or check who is landlord: the face-up cards are in that hand.",
  tooManyFaceUp: "Take the others back from “Face-up”.",
  tooManyPlayed: "Take some back, or check who is landlord.",
  faceUpLeft: "Check the face-up cards and the landlord's plays.",
  twoOut: "The game ends when the first is out. Undo, or take the later cards back.",
  landlordWon: "The landlord has no cards left. “Clear” starts the next game.",
  peasantsWon: "A peasant has no cards left. “Clear” starts the next game.",
  betweenHands:
    "A landlord has 20, with those played, and a peasant 17. Add the rest, or take some back.",
});

/** @param {string} seat */
export const seatWord = (seat) => t(NAMES[seat]);

/** @param {string} pile */
export const pileName = (pile) => t(PILE_NAMES[pile]);

/** @param {string} kind of play */
export const kindName = (kind) => t(KINDS[kind] ?? kind);

/** @param {string} rank */
export const rankName = (rank) =>
  JOKERS.includes(rank) ? t(NAMES[rank]) : rank.replace("T", "10");

/** @param {string[]} cards */
export const cardNames = (cards) => cards.map(rankName).join(" ");

/** @param {import("./turns.js").Turn} turn */
export const playName = ({ cards }) => (cards === PASS ? t("Pass") : cardNames([...cards]));

/** @param {import("./turns.js").Turn} turn */
export const turnName = (turn) =>
  t("{seat}: {play}", { seat: seatWord(turn.seat), play: playName(turn) });

/** @param {import("./turns.js").Order} order */
export function turnLine({ turn, table, begun }) {
  const seat = seatWord(turn);
  const line = table
    ? t("Turn: {seat}, to beat {cards} ({by})", {
        seat,
        cards: playName(table),
        by: seatWord(table.seat),
      })
    : t("Turn: {seat}, to lead", { seat });
  return begun.length ? `${line} → ${cardNames(begun)}` : line;
}

/** @param {string} rank */
export const cardClass = (rank) =>
  `card${JOKERS.includes(rank) ? " joker" : ""}${rank === "D" ? " red" : ""}`;

/** @type {(position: { landlord: string }, seat: string) => string} */
export const seatTitle = (position, seat) =>
  position.landlord
    ? t("{seat} ({role})", { seat: seatWord(seat), role: t(NAMES[roleOf(position, seat)]) })
    : seatWord(seat);

/** @param {import("./position.js").Obstacle} obstacle What is amiss, and what to do. */
export function obstacleWords(obstacle) {
  const { kind, cards = [], seat } = obstacle;
  const values = { ...obstacle, cards: cardNames(cards), seat: seat && seatWord(seat) };
  return [t(AMISS[kind], values), t(REMEDIES[kind], values)];
}
