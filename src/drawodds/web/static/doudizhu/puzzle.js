// @ts-check
// A puzzle is open hands and the turns made since. This plays them, and words the question to solve.

import { t } from "../language.js";
import { cardNames } from "./names.js";
import { DECK, minus, SEATS, sorted } from "./position.js";
import { librarySeats } from "./solution.js";
import { after, PASS, readTurn, rotated, toMove, turnText } from "./turns.js";

/** @typedef {import("../work.js").State} State */
/** @typedef {import("./turns.js").Turn} Turn */
/** @typedef {ReturnType<typeof readPuzzle>} Puzzle */

/** @type {Record<string, string>} */
export const HAND_OF = { left: "puzzleLeft", me: "puzzleMe", right: "puzzleRight" };
export const PUZZLE_PILES = [...Object.values(HAND_OF), "puzzleTable"];

/** @type {State} */
export const NO_PUZZLE = {
  ...Object.fromEntries(PUZZLE_PILES.map((name) => [name, ""])),
  puzzleLandlord: "me",
  puzzleTableBy: "left", // in a duel, the play on the table is the other hand's
  puzzleKind: "", // of that play, if it makes two kinds
  puzzleBans: "",
  puzzleTurns: "",
  puzzleCardsTo: HAND_OF.me,
};

/** @param {State} state The turns end before the first that cannot be made. */
export function readPuzzle(state) {
  const piles = Object.fromEntries(PUZZLE_PILES.map((name) => [name, sorted(state[name])]));
  const hands = Object.fromEntries(SEATS.map((seat) => [seat, piles[HAND_OF[seat]]]));
  const seats = SEATS.filter((seat) => hands[seat].length);
  const others = seats.filter((seat) => seat !== "me");
  const tableBy = others.length === 1 ? others[0] : state.puzzleTableBy;
  const first = { seat: tableBy, cards: piles.puzzleTable.join(""), kind: state.puzzleKind };
  let order = toMove("me", first.cards ? first : null);
  const turns = [];
  for (const turn of state.puzzleTurns.split(" ").map(readTurn)) {
    if (turn?.seat !== order.turn || seats.some((seat) => !hands[seat].length)) break;
    const [cards, next] = [turn.cards === PASS ? [] : [...turn.cards], after(order, turn, seats)];
    if (!next || minus(cards, hands[turn.seat]).length) break;
    [hands[turn.seat], order] = [minus(hands[turn.seat], cards), next];
    turns.push(turn);
  }
  return {
    state,
    piles,
    hands,
    seats,
    tableBy,
    order,
    turns,
    landlord: state.puzzleLandlord,
    bans: state.puzzleBans.split(",").filter(Boolean),
    pile: PUZZLE_PILES.includes(state.puzzleCardsTo) ? state.puzzleCardsTo : HAND_OF.me,
    winner: seats.find((seat) => !hands[seat].length),
  };
}

/** @param {Puzzle} puzzle The names of what a link has that is no card, seat or turn. */
export function unreadable({ state, piles, turns }) {
  /** @type {Record<string, boolean>} */
  const isRead = {
    ...Object.fromEntries(
      PUZZLE_PILES.map((name) => [name, piles[name].length === state[name].length]),
    ),
    puzzleLandlord: SEATS.includes(state.puzzleLandlord),
    puzzleTableBy: ["left", "right"].includes(state.puzzleTableBy),
    puzzleTurns: turns.length === state.puzzleTurns.split(" ").filter(Boolean).length,
  };
  return Object.keys(isRead).filter((name) => !isRead[name]);
}

/** @param {Puzzle} puzzle */
export function tooManyCopies({ piles }) {
  const extra = [...new Set(minus(Object.values(piles).flat(), DECK))];
  return extra.length ? t("The deck has fewer copies of {cards}", { cards: cardNames(extra) }) : "";
}

/** @param {Puzzle} puzzle What to enter before it can be solved, if anything. */
export function lacking(puzzle) {
  const { seats, landlord } = puzzle;
  if (!seats.includes("me")) return t("Enter your hand");
  if (seats.length < 2) return t("Enter one or both of the other hands");
  if (!seats.includes(landlord)) return t("Enter the landlord's hand, or change who is landlord");
  return tooManyCopies(puzzle);
}

/** @type {(puzzle: Puzzle, seat: string, other: string) => boolean} */
export const areAllies = ({ landlord }, seat, other) =>
  (seat === landlord) === (other === landlord);

/** @type {(puzzle: Puzzle, turn: Turn) => State} */
export const withTurn = ({ turns, order }, { cards, kind }) => ({
  puzzleTurns: [...turns, { seat: order.turn, cards, kind }].map(turnText).join(" "),
});

/**
 * The question for the seat that is to move, and the library's name for each seat.
 * @param {import("./solution.js").Game} game
 * @param {Puzzle} puzzle
 * @param {Turn | null} table
 */
export function puzzleQuestion(game, { seats, landlord, hands, order, bans }, table) {
  const names = librarySeats(game, seats, landlord);
  const options = {
    game: "doudizhu",
    hands: rotated(seats, order.turn).map((seat) => hands[seat].join("")),
    seat: names[order.turn],
    beat: table ? turnText({ ...table, seat: names[table.seat] }) : undefined,
    without: bans,
  };
  return { options, names };
}

/** @type {(puzzle: Puzzle, solution: any) => Turn} A seat that is lost anyway still resists. */
export function defence(puzzle, { chance, plays }) {
  const { table, turn } = puzzle.order;
  const mustResist = chance === 0 && table && !areAllies(puzzle, turn, table.seat);
  return (mustResist && plays.find((/** @type {Turn} */ { cards }) => cards !== PASS)) || plays[0];
}
