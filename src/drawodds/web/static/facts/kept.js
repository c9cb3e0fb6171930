// @ts-check
// The card facts that this browser keeps: cards from Scryfall, or else one file. No link has them.

import { foldedName, namesIn } from "../ask/members.js";
import { inBrowser } from "../saved.js";
import { request } from "../server.js";

/** @typedef {{ title: string, text: string }} Facts as the routes take them */
/** @typedef {{ cards: [string, object][], file: Facts | null, stamp: number }} Kept */

export const SCRYFALL = "api.scryfall.com";
const SHELF = "facts";
const MOST_CARDS = 1500; // a browser's storage also has the user's work to hold

/** @type {Kept} */
const NOTHING = { cards: [], file: null, stamp: 0 };
let now = NOTHING;
/** @type {string | null} */
let lastSeen = null;

/** Another tab may have added some. Where nothing can be stored, they last as long as this tab. */
function kept() {
  const stored = inBrowser.text(SHELF);
  if (stored !== lastSeen) [now, lastSeen] = [{ ...NOTHING, ...inBrowser.load(SHELF) }, stored];
  return now;
}

/** @param {Partial<Kept>} changes */
function change(changes) {
  now = { ...kept(), ...changes, stamp: Math.max(Date.now(), kept().stamp + 1) };
  inBrowser.save(SHELF, now);
  lastSeen = inBrowser.text(SHELF);
}

/** @param {string} name Scryfall finds `Fire // Ice` by one face, and not by its whole name. */
export const frontOf = (name) => name.split("/")[0].trim();
/** @param {string} name */
export const cardKey = (name) => foldedName(frontOf(name));

export const hasFacts = () => Boolean(kept().file || kept().cards.length);
export const forgetFacts = () => change(NOTHING);
/** @param {Facts} file */
export const keepFile = (file) => change({ file });

/** @param {[string, object][]} cards by key. They take the place of any file. */
export function keepCards(cards) {
  change({ cards: [...new Map([...kept().cards, ...cards])].slice(-MOST_CARDS), file: null });
}

/** @param {string[]} names */
export function notKept(names) {
  const cards = new Map(kept().cards);
  return names.filter((name) => !cards.has(cardKey(name)));
}

/** @type {(games: any[], gone?: string[]) => Facts | undefined} */
export function factsFor(games, gone = []) {
  if (!games.every((game) => game.isList)) return undefined;
  const keys = new Set([...namesIn(games), ...gone].map(cardKey));
  const cards = kept().cards.flatMap(([key, card]) => (keys.has(key) ? [card] : []));
  const found = cards.length ? { title: SCRYFALL, text: JSON.stringify(cards) } : undefined;
  return kept().file ?? found;
}

/** @param {string} source What `readList` returns holds for as long as this is the same. */
export const listKey = (source) => `${kept().stamp} ${source}`;

/** @type {(source: string, signal: AbortSignal) => Promise<{ key: string, game: any }>} */
export async function readList(source, signal) {
  const key = listKey(source);
  const plain = await request("/page/game", { game: source }, signal);
  const cards = factsFor([plain]);
  const game = cards ? await request("/page/game", { game: source, cards }, signal) : plain;
  return { key, game };
}
