// @ts-check
// What each click or keystroke changes in the state. It is null where it cannot be made.

import { remaining, shuffled, without } from "../parts.js";
import { meldsWith } from "./melds.js";
import { EMPTY, handSize, NO_WILD, pileOf, redFive, spell, writePile } from "./piles.js";
import { EXAMPLES, goalsOf, isAboutToDraw, isOutOfDraws, SAFE } from "./position.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./position.js").Pile} Pile */
/** @typedef {import("./position.js").Move} Move */
/** @typedef {import("../work.js").Changes} Changes */

const MOST_INDICATORS = 5;
const TURNS = ["draw", "throw", "meld", "draws"];

/** @type {(earlier: Move[], ...more: Move[]) => Changes} */
const withMoves = (earlier, ...more) => ({
  moves: JSON.stringify([...earlier, ...more]),
  entering: null,
});

/** @param {Position} position */
const isUnderWay = ({ moves }) => moves.some(([kind]) => TURNS.includes(kind));

/** @param {Position} position Whether a change of the hand still belongs to the first one. */
function isEntering({ state, game, moves, size }) {
  const tiles = handSize(pileOf(game, state.hand) ?? EMPTY);
  const mayBeShort = tiles === size && state.entering && state.drawing !== "own";
  return !moves.length && (tiles < size || Boolean(mayBeShort));
}

/**
 * A box's new text. It replaces this turn's earlier corrections of that box.
 * @param {Position} position
 * @param {string} name
 * @param {string} text
 * @returns {Changes}
 */
export function correct(position, name, text) {
  if (name === "hand" && isEntering(position)) return { hand: text, drawn: null, entering: "1" };
  const isMove =
    { hand: true, out: isUnderWay(position), draws: position.moves.length > 0 }[name] ??
    (SAFE.includes(name) && isUnderWay(position));
  if (!isMove) return { [name]: text, ...(name === "draws" && { entering: null }) };
  const { moves } = position;
  const turn = moves.findLastIndex(([kind]) => TURNS.includes(kind) && kind !== name);
  const outdated = name === "out" ? ["out", "see"] : [name];
  const kept = moves.filter(([kind], at) => at <= turn || !outdated.includes(kind));
  return withMoves(kept, [name, text]);
}

/**
 * @param {Position} position
 * @param {string} name
 * @param {Pile} pile
 */
export function withPile(position, name, pile) {
  const { game } = position;
  const text = writePile(game, pile);
  return correct(position, name, name === "jokers" && !text && game.wild.length ? NO_WILD : text);
}

/**
 * @param {Position} position
 * @param {string} to a pile
 * @param {string} tile
 * @returns {Changes | null}
 */
export function addTile(position, to, tile) {
  const { texts, piles, wall, size, moves } = position;
  const pile = piles[to];
  // The typed text stays. Tiles after it could lend their suit to numbers that lack one.
  if (!pile) return correct(position, to, `${tile} ${texts[to]}`);
  const fits = {
    hand: wall.includes(tile) && handSize(pile) <= size,
    out: wall.includes(tile),
    dora: wall.includes(tile) && pile.tiles.length < MOST_INDICATORS,
  };
  if (!(fits[/** @type {keyof fits} */ (to)] ?? !pile.tiles.includes(tile))) return null;
  if (to === "out" && isUnderWay(position)) return withMoves(moves, ["see", tile]);
  if (to === "hand" && isAboutToDraw(position) && !isEntering(position))
    return withMoves(moves, ["draw", tile]);
  return withPile(position, to, { ...pile, tiles: [...pile.tiles, tile] });
}

/**
 * Each way to make a meld of this kind with the tile that was clicked.
 * @param {Position} position
 * @param {string} kind
 * @param {string} tile
 */
export function meldMoves(position, kind, tile) {
  const { game, piles, texts, moves, callable } = position;
  return meldsWith(position, kind, tile).map(({ hand, meld, isCall }) => {
    if (!piles.hand)
      return { meld, move: correct(position, "hand", `${spell(hand)} ${texts.hand}`) };
    if (handSize(piles.hand) < position.size)
      return { meld, move: withPile(position, "hand", hand) };
    /** @type {Move[]} */
    const made = [
      ["meld", ""],
      ["hand", writePile(game, hand)],
    ];
    if (isCall && piles.out && callable.includes(tile))
      made.push(["out", writePile(game, { ...piles.out, tiles: without(piles.out.tiles, tile) })]);
    return { meld, move: { ...withMoves(moves, ...made), tilesTo: null } };
  });
}

/**
 * Discards, if there is a tile to discard. Then draws from what is really left, or awaits a draw.
 * @param {Position} position
 * @param {string} [discard]
 * @returns {Changes | null}
 */
export function playTurn(position, discard) {
  if (isOutOfDraws(position)) return null;
  const { state, piles, wall, moves } = position;
  /** @type {Move[]} */
  const made = [];
  if (discard)
    made.push(["throw", piles.hand?.tiles.includes(discard) ? discard : redFive(discard)]);
  if (!discard || state.drawing !== "own") made.push(["draw", shuffled(wall)[0]]);
  return { ...withMoves(moves, ...made), tilesTo: null };
}

const NO_MOVES = { moves: null, drawn: null, entering: null };
const NO_RIICHI = Object.fromEntries(SAFE.map((name) => [name, null]));

/** @type {Changes} */
export const cleared = {
  ...NO_MOVES,
  ...NO_RIICHI,
  hand: "",
  out: null,
  dora: null,
  draws: null,
  tilesTo: null,
};

/**
 * The position as it stands becomes the start.
 * @param {Position} position
 * @returns {Changes}
 */
export function restarted(position) {
  const { texts, state } = position;
  const draws = isUnderWay(position) ? texts.draws : state.draws;
  const piles = ["hand", "out", ...SAFE].map((name) => [name, texts[name]]);
  return { ...NO_MOVES, ...Object.fromEntries(piles), draws };
}

/** @param {Position} position */
export function dealAtRandom({ game, size }) {
  const deck = shuffled(remaining(game, []));
  const dealt = (/** @type {number} */ count) =>
    writePile(game, { ...EMPTY, tiles: deck.splice(0, count) });
  return { ...cleared, hand: dealt(size + 1), dora: game.winning.scoring ? dealt(1) : null };
}

/**
 * The user's own tiles stay. What belongs to one rule set does not.
 * @param {Position} position
 * @param {any} game
 * @returns {Changes}
 */
export function switchRules(position, game) {
  const { texts, state } = position;
  const hand = texts.hand === EXAMPLES[position.game.name] ? EXAMPLES[game.name] : texts.hand;
  const goal = goalsOf(game).includes(state.goal) ? state.goal : null;
  const ofOneRuleSet = { ...NO_RIICHI, dora: null, jokers: null, void: null, tilesTo: null };
  return { ...restarted(position), ...ofOneRuleSet, rules: game.name, hand, goal };
}
