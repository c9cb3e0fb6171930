// @ts-check
// The melds that a click on a tile can make. A hand about to draw calls that tile. A shorter one
// takes the whole meld from the wall, and a longer one from its own tiles.

import { without } from "../parts.js";
import { EMPTY, handSize, isRed, plain, redFive } from "./piles.js";
import { sourceOfCall } from "./position.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./position.js").Pile} Pile */
/** @typedef {import("./position.js").Meld} Meld */
/** @typedef {{ hand: Pile, meld: Meld, isCall: boolean }} Melded */

/** @param {{ winning: { chi: boolean } }} game */
export const meldKinds = ({ winning }) => [
  ...(winning.chi ? ["chi"] : []),
  ...["pon", "kan", "closedKan"],
];

/**
 * The tile itself, or the red five that can stand in for it.
 * @param {string[]} tiles
 * @param {string} name
 */
const findIn = (tiles, name) =>
  [name, ...(name[0] === "5" ? [redFive(name)] : [])].find((own) => tiles.includes(own));

/**
 * The other tiles of each meld. Unless it is called, the tile is a chi's lowest.
 * @param {string} kind
 * @param {string} tile
 * @param {boolean} isCall
 * @returns {string[][]}
 */
function partners(kind, tile, isCall) {
  if (kind !== "chi") return [Array(kind === "pon" ? 2 : 3).fill(plain(tile))];
  const [number, suit] = [Number(plain(tile)[0]), tile[1]];
  const lowest = isCall ? [number - 2, number - 1, number] : [number];
  return lowest
    .filter((low) => suit !== "z" && low >= 1 && low <= 7)
    .map((low) =>
      without([low, low + 1, low + 2], number).map((/** @type {number} */ n) => n + suit),
    );
}

/**
 * @param {Position} position
 * @param {string} kind
 * @param {string} tile
 * @returns {Melded[]}
 */
export function meldsWith(position, kind, tile) {
  const { piles, wall, size } = position;
  const hand = piles.hand ?? EMPTY;
  const grown =
    kind === "kan" ? addedKan(hand, wall, tile) : redInChi(hand, wall, kind, tile, size);
  if (grown) return [grown];
  const isCall = handSize(hand) === size && kind !== "closedKan";
  const isOwn = handSize(hand) + 3 > size + 1;
  if (isCall && !sourceOfCall(position, kind, tile)) return [];
  return partners(kind, tile, isCall).flatMap((others) => {
    let source = isOwn ? hand.tiles : wall;
    const taken = (isCall ? others : [tile, ...others]).flatMap((wanted) => {
      const found = findIn(source, wanted);
      source = without(source, found);
      return found ?? [];
    });
    const meld = { tiles: isCall ? [tile, ...taken] : taken, closed: kind === "closedKan" };
    const next = { tiles: isOwn ? source : hand.tiles, melds: [...hand.melds, meld] };
    return meld.tiles.length > others.length ? [{ hand: next, meld, isCall }] : [];
  });
}

/** @type {(hand: Pile, wall: string[], tile: string) => Melded | null} */
function addedKan(hand, wall, tile) {
  const at = hand.melds.findIndex(
    ({ tiles }) => tiles.length === 3 && tiles.every((own) => plain(own) === plain(tile)),
  );
  const fourth = findIn([...hand.tiles, ...wall], plain(tile));
  if (at < 0 || !fourth) return null;
  const meld = { tiles: [...hand.melds[at].tiles, fourth], closed: false };
  const tiles = without(hand.tiles, fourth);
  return { hand: { tiles, melds: hand.melds.with(at, meld) }, meld, isCall: false };
}

/**
 * In a short hand, a red five takes the plain five's place in the last meld, if that is a chi.
 * @type {(hand: Pile, wall: string[], kind: string, tile: string, size: number) => Melded | null}
 */
function redInChi(hand, wall, kind, tile, size) {
  const tiles = hand.melds.at(-1)?.tiles ?? [];
  const others = without(tiles, plain(tile));
  const hasOneFive = others.length < tiles.length && !others.includes(plain(tile));
  const fits = kind === "chi" && isRed(tile) && wall.includes(tile) && handSize(hand) < size;
  if (!fits || !hasOneFive) return null;
  const meld = { tiles: [...others, tile], closed: false };
  return { hand: { ...hand, melds: hand.melds.with(-1, meld) }, meld, isCall: false };
}
