// A pile is what a text of tiles holds: `tiles`, and `melds` of `{ tiles, closed }`.

import { request } from "../server.js";

export const EMPTY = { tiles: [], melds: [] };
export const NO_WILD = "none";

export const isRed = (name) => name[0] === "0";
export const plain = (name) => (isRed(name) ? `5${name[1]}` : name);
export const redFive = (name) => `0${name[1]}`;

const place = (name) => 10 * "mpsz".indexOf(name[1]) + (Number(name[0]) || 4.5);
export const sorted = (tiles) => tiles.toSorted((a, b) => place(a) - place(b));

export const allTiles = (pile) => [...pile.tiles, ...pile.melds.flatMap((meld) => meld.tiles)];
export const handSize = (pile) => pile.tiles.length + 3 * pile.melds.length;

const spellTiles = (tiles) =>
  sorted(tiles)
    .map((name, at, all) => (name[1] === all[at + 1]?.[1] ? name[0] : name))
    .join("");

export const spellMeld = ({ tiles, closed }) =>
  closed ? `(${spellTiles(tiles)})` : `[${spellTiles(tiles)}]`;

export const spell = (pile) =>
  [spellTiles(pile.tiles), ...pile.melds.map(spellMeld)].join(" ").trim();

// Only the server reads typed tiles. What the page wrote itself is known at once, so that quick
// clicks do not wait for it.
const known = new Map();
const key = (game, text) => `${game.name} ${text}`;

/** Undefined until the text has been read. */
export const pileOf = (game, text) => (text.trim() ? known.get(key(game, text)) : EMPTY);

export function writePile(game, pile) {
  const text = spell(pile);
  known.set(key(game, text), pile);
  return text;
}

export async function readPile(game, text, signal) {
  if (pileOf(game, text)) return;
  const body = { game: game.name, cards: text };
  const { cards, melds, closed } = await request("/page/cards", body, signal);
  known.set(key(game, text), {
    tiles: cards,
    melds: melds.map((tiles, at) => ({ tiles, closed: closed.includes(at) })),
  });
}
