// @ts-check
// What each click or keystroke changes in the state. It is null where it cannot be made.

import { remaining, shuffled, without } from "../parts.js";
import { meldsWith } from "./melds.js";
import { EMPTY, handSize, NO_WILD, pileOf, redFive, spell, writePile } from "./piles.js";
import {
  EXAMPLES,
  goalsOf,
  hasOpponents,
  isAboutToDraw,
  isOutOfDraws,
  sourceOfCall,
} from "./position.js";
import { boxOf, FACE_UP, less, SAFE, safeBox } from "./replay.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./position.js").Pile} Pile */
/** @typedef {import("./position.js").Move} Move */
/** @typedef {import("../work.js").Changes} Changes */

const MOST_INDICATORS = 5;
const TURNS = ["draw", "throw", "threw", "meld", "draws"];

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
    { hand: true, draws: position.moves.length > 0 }[name] ??
    ([...FACE_UP, ...SAFE].includes(name) && isUnderWay(position));
  if (!isMove) return { [name]: text, ...(name === "draws" && { entering: null }) };
  const { moves } = position;
  const turn = moves.findLastIndex(([kind]) => TURNS.includes(kind) && kind !== name);
  const outdated = name === "out" ? ["out", "see"] : [name];
  const kept = moves.filter(([kind], at) => at <= turn || !outdated.includes(boxOf(kind)));
  return withMoves(kept, [name === "out" ? "seen" : name, text]);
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
  const { texts, piles, cardsIn, faceUp, wall, size, moves } = position;
  const pile = piles[to];
  // The typed text stays. Tiles after it could lend their suit to numbers that lack one.
  if (!pile) return correct(position, to, `${tile} ${texts[to]}`);
  const fits = {
    hand: wall.includes(tile) && handSize(pile) <= size,
    dora: wall.includes(tile) && pile.tiles.length < MOST_INDICATORS,
    jokers: !pile.tiles.includes(tile),
  }[to];
  // A tile that is listed as safe may already lie in a pile, and one for a pile may be listed.
  const isCounted = SAFE.includes(to)
    ? !pile.tiles.includes(tile)
    : less(faceUp, FACE_UP.flatMap(cardsIn)).includes(tile);
  if (!(fits ?? (wall.includes(tile) || isCounted))) return null;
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
  const { piles, texts } = position;
  return meldsWith(position, kind, tile).map(({ hand, meld, isCall }) => {
    if (!piles.hand)
      return { meld, move: correct(position, "hand", `${spell(hand)} ${texts.hand}`) };
    if (handSize(piles.hand) < position.size)
      return { meld, move: withPile(position, "hand", hand) };
    return {
      meld,
      move: melding(position, hand, isCall && `${sourceOfCall(position, kind, tile)} ${tile}`),
    };
  });
}

/** @type {(position: Position, hand: Pile, call: string | false) => Changes} */
const melding = ({ game, moves }, hand, call) => ({
  ...withMoves(moves, ["meld", call || ""], ["hand", writePile(game, hand)]),
  tilesTo: null,
});

/** @type {(position: Position, seat: string, tile: string) => Changes | null} */
export const opponentThrows = ({ wall, moves }, seat, tile) =>
  wall.includes(tile) ? withMoves(moves, ["threw", `${seat} ${tile}`]) : null;

/**
 * @param {Position} position
 * @param {string[] | null} meld with the tile on offer in it, or null to let that pass
 * @returns {Changes | null}
 */
export function answerOffer(position, meld) {
  const { offer, moves, piles } = position;
  if (!offer || !piles.hand) return null;
  if (!meld) return withMoves(moves, ["pass", ""]);
  const tiles = less(piles.hand.tiles, without(meld, offer.tile));
  const melds = [...piles.hand.melds, { tiles: meld, closed: false }];
  return melding(position, { tiles, melds }, `${offer.pile} ${offer.tile}`);
}

/**
 * Marks a seat as in riichi, or takes the mark back. What is thrown from now on is safe against it.
 * @type {(position: Position, seat: string) => Changes}
 */
export function declare(position, seat) {
  const { declared, moves } = position;
  const seats = String(declared.includes(seat) ? without(declared, seat) : [...declared, seat]);
  if (isUnderWay(position)) return withMoves(moves, ["declared", seats]);
  return { declared: seats, [safeBox(seat)]: null };
}

/**
 * Discards, if there is a tile to discard. Then draws from what is really left, or awaits a draw.
 * @param {Position} position
 * @param {string} [discard]
 * @returns {Changes | null}
 */
export function playTurn(position, discard) {
  const isLast = isOutOfDraws(position);
  if (isLast && !(discard && hasOpponents(position))) return null;
  const { state, piles, wall, moves } = position;
  /** @type {Move[]} */
  const made = [];
  if (discard)
    made.push(["throw", piles.hand?.tiles.includes(discard) ? discard : redFive(discard)]);
  if (!isLast && (!discard || state.drawing !== "own")) made.push(["draw", shuffled(wall)[0]]);
  return { ...withMoves(moves, ...made), tilesTo: null };
}

const NO_MOVES = { moves: null, drawn: null, called: null, entering: null };
const emptied = (/** @type {string[]} */ ...names) =>
  Object.fromEntries(names.map((name) => [name, null]));
const NO_RIICHI = emptied("declared", ...SAFE);

/** @type {Changes} */
export const cleared = {
  ...NO_MOVES,
  ...NO_RIICHI,
  ...emptied(...FACE_UP),
  hand: "",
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
  const piles = ["hand", "declared", ...FACE_UP, ...SAFE].map((name) => [name, texts[name]]);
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
  // Only riichi's rules ask who threw what.
  const out = writePile(position.game, { ...EMPTY, tiles: position.faceUp });
  const isApart = without(FACE_UP, "out").some((/** @type {string} */ name) => texts[name]);
  const pooled = isApart && !game.winning.scoring && { ...emptied(...FACE_UP), out };
  return { ...restarted(position), ...ofOneRuleSet, ...pooled, rules: game.name, hand, goal };
}
