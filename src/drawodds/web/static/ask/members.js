// @ts-check
// Which cards of the lists are in each group, and the library's arguments that say so.
//
// A group has the cards that were ticked, and those that the user has `seen` offered for it. Any
// other card of a list is new, and no answer counts the group until the user has placed it. Only
// the lands need not wait: card facts, or a list's own tags, can place a card there.

import { t } from "../language.js";

/** @typedef {{ name: string, id: number, cards: string[], seen?: string[] }} Group as it is saved */
/**
 * A group over some lists. `cards` are in one of them, and `absent` are ticked but in none.
 * @typedef {Group & { tag: string, absent: string[], unplaced: string[], isLands: boolean }} Placed
 */

const LAND = "land"; // as the library and the ready-made questions call them
const LAND_NAMES = [LAND, "lands", "地", "地牌", "土地"];
const MOST_REMEMBERED = 100; // cards that were seen, and have left the lists
const KEYWORDS = `False None True and as assert async await break class continue def del elif else
  except finally for from global if import in is lambda nonlocal not or pass raise return try while
  with yield`.split(/\s+/);

/** @param {unknown} name The library matches names whatever their case, accents and punctuation. */
export const foldedName = (name) =>
  String(name)
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{So}]/gu, "");

/** @param {string} name A tag's name is an identifier, so `2-drops` becomes `_2_drops`. */
export function tagName(name) {
  const word = name
    .normalize("NFKC")
    .trim()
    .replace(/\p{So}/gu, (symbol) => `u${symbol.codePointAt(0)?.toString(16)}`)
    .replace(/\P{XID_Continue}+/gu, "_");
  return /^[\p{XID_Start}_]/u.test(word) && !KEYWORDS.includes(word) ? word : `_${word}`;
}

/** @type {(one: string, other: string) => boolean} */
export const isSameName = (one, other) => foldedName(one) === foldedName(other);
/** @param {string} name */
export const meansLands = (name) => LAND_NAMES.includes(foldedName(name));
/** @type {(names: string[]) => string | undefined} */
const landsAmong = (names) =>
  names.find((name) => isSameName(name, LAND)) ?? names.find(meansLands);

/** @type {(games: any[]) => string[]} */
export const namesIn = (games) => [
  ...new Set(games.flatMap((game) => game.cards.map((/** @type {any} */ card) => card.name))),
];

/** @type {(text: string, name: string) => boolean} However the text spells it. */
export function mentions(text, name) {
  const [letter, gap] = ["[\\p{L}\\p{N}]", "[^\\p{L}\\p{N}]*"];
  const pattern = `(?<!${letter})${[...foldedName(name)].join(gap)}(?!${letter})`;
  const plain = text.normalize("NFKD").toLowerCase();
  return foldedName(name) !== "" && new RegExp(pattern, "u").test(plain);
}

/** @param {any} game The name under which it has its lands, as a tag or as one card. */
export const landsNameIn = (game) => landsAmong(game.tags) ?? landsAmong(namesIn([game]));

/** @type {(game: any, name: string) => string[]} */
const cardsCalled = (game, name) => (game.tags.includes(name) ? game.tagged[name] : [name]);

/** @param {any[]} games For each card of which the lists or their facts tell: is it a land? */
function knownLands(games) {
  /** @type {Map<string, boolean>} */
  const known = new Map();
  for (const game of games.filter(({ isList }) => isList)) {
    const name = landsNameIn(game);
    if (!name) continue;
    const unknown = game.factNames.includes(name) ? game.lacking : [];
    for (const card of namesIn([game]).filter((each) => !unknown.includes(each)))
      known.set(card, known.get(card) || cardsCalled(game, name).includes(card));
  }
  return known;
}

/** @param {Group[]} groups */
export function landGroup(groups) {
  const name = landsAmong(groups.map((group) => group.name));
  return groups.find((group) => group.name === name);
}

/**
 * A group that was saved without `seen` was ticked from these lists, unless they lack a card of it.
 * Deck offered both lists for `land`, and Ask only the first for the others.
 * @type {(group: Group, games: any[]) => string[]}
 */
function seenBy({ name, cards, seen }, games) {
  if (seen) return seen;
  const offered = namesIn(name.toLowerCase() === LAND ? games : games.slice(0, 1));
  return cards.every((card) => offered.includes(card)) ? offered : cards;
}

/** @type {(groups: Group[], games: any[]) => Group[]} To be saved before a list can change. */
export const withSeen = (groups, games) =>
  groups.map((group) => ({ ...group, seen: seenBy(group, games) }));

/** @type {(groups: Group[], games: any[]) => Placed[]} */
export function placed(groups, games) {
  const names = namesIn(games);
  /** @type {{ name: string, copies: number }[]} A commander, for one, is never drawn. */
  const rows = games.flatMap((game) => game.cards);
  const drawn = new Set(rows.filter(({ copies }) => copies).map(({ name }) => name));
  return groups.map((group) => {
    const isLands = group === landGroup(groups) && games.every(({ isList }) => isList);
    const known = isLands ? knownLands(games) : new Map();
    const seen = games[0].isList ? seenBy(group, games) : names;
    const isIn = (/** @type {string} */ card) =>
      seen.includes(card) ? group.cards.includes(card) : known.get(card);
    return {
      ...group,
      tag: tagName(group.name),
      cards: names.filter(isIn),
      absent: group.cards.filter((card) => !names.includes(card)),
      unplaced: [...drawn].filter((card) => isIn(card) === undefined),
      isLands,
    };
  });
}

/** No two groups ever share an id, so nothing that counted a removed one can pass to another. */
export const newId = (/** @type {Group[]} */ groups) =>
  Math.max(Date.now(), ...groups.map(({ id }) => id + 1));

/** @type {(groups: Group[]) => Group[]} With one for the lands, if the user has none. */
export const withLands = (groups) =>
  landGroup(groups)
    ? groups
    : [...groups, { name: t("lands"), id: newId(groups), cards: [], seen: [] }];

/** @type {(group: Group, cards: string[], games: any[]) => Group} */
export function havingSeen(group, cards, games) {
  const [names, seen] = [namesIn(games), [...new Set([...seenBy(group, games), ...cards])]];
  const gone = seen.filter((card) => !names.includes(card)).slice(-MOST_REMEMBERED);
  return { ...group, seen: [...gone, ...seen.filter((card) => names.includes(card))] };
}

/** @type {(group: Group, card: string, isIn: boolean) => Group} */
export const ticked = (group, card, isIn) => ({
  ...group,
  cards: [...group.cards.filter((other) => other !== card), ...(isIn ? [card] : [])],
});

/** @type {(groups: Group[], games: any[]) => Group[]} New facts can add a land that was missed. */
export function leftToFacts(groups, games) {
  const [lands, known] = [landGroup(groups), knownLands(games)];
  if (!lands) return groups;
  const seen = seenBy(lands, games).filter(
    (card) => lands.cards.includes(card) || !known.get(card),
  );
  return groups.map((group) => (group === lands ? { ...group, seen } : group));
}

/**
 * The names by which some questions count a group. The lands answer to all of theirs.
 * @type {(group: Placed, groups: Placed[], text: string) => string[]}
 */
function namesUsed(group, groups, text) {
  const isFree = (/** @type {string} */ name) =>
    !groups.some(({ tag }) => isSameName(tag, name)) && !new RegExp(`${name} *=(?!=)`).test(text);
  const asked = /\bpays\s*\(/.test(text) ? `${text} ${LAND}` : text;
  const names = [group.tag, ...(group.isLands ? LAND_NAMES.filter(isFree) : [])];
  return names.filter((name) => mentions(asked, name));
}

/**
 * The groups that must be settled before some questions are answered. A card that the facts lack
 * would be missed by any of their names, so for those it is asked about as a land.
 * @type {(groups: Placed[], games: any[], text: string) => Placed[]}
 */
export function unsettled(groups, games, text) {
  const readsFacts = games.flatMap((game) => game.factNames ?? []).some((n) => mentions(text, n));
  const isUsed = (/** @type {Placed} */ group) =>
    namesUsed(group, groups, text).length > 0 || (group.isLands && readsFacts);
  return groups.filter((group) => group.unplaced.length > 0 && isUsed(group));
}

/** @type {(game: any, name: string, cards: string[]) => boolean} Then no tag need replace it. */
function hasAlready(game, name, cards) {
  if (!isSameName(landsNameIn(game) ?? "", name)) return false;
  const lands = cardsCalled(game, landsNameIn(game) ?? "");
  return namesIn([game]).every((card) => lands.includes(card) === cards.includes(card));
}

/**
 * The `tag` argument for some questions. A group whose cards have all gone keeps one of them, which
 * `gone` puts in the lists with no copies, so that it counts 0.
 * @param {Placed[]} groups
 * @param {any[]} games
 * @param {string} text
 * @returns {{ tag?: Record<string, string[]>, gone?: string[] }}
 */
export function tagsFor(groups, games, text) {
  /** @type {[string, string[]][]} */
  const tags = [];
  for (const group of groups) {
    const cards = group.cards.length ? group.cards : group.absent.slice(0, 1);
    for (const name of cards.length ? namesUsed(group, groups, text) : [])
      if (!(group.isLands && games.every((game) => hasAlready(game, name, group.cards))))
        tags.push([name, cards]);
  }
  const gone = tags.flatMap(([, [card]]) => (namesIn(games).includes(card) ? [] : [card]));
  return {
    tag: tags.length ? Object.fromEntries(tags) : undefined,
    gone: gone.length ? [...new Set(gone)] : undefined,
  };
}
