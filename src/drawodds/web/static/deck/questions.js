// @ts-check
// The Deck view's questions as the text of a file. Its rows name groups, and hold no copy of them.

import { isSameName, meansLands, newId, tagName } from "../ask/members.js";
import { rowInWords } from "./words.js";

/** @typedef {import("../ask/members.js").Group} Group */
/**
 * A row from Ask: the keys of a question in a file, and what it counted when it was added.
 * @typedef {object} Row
 * @property {string} name the same as `is`, until the user gives one
 * @property {string} is
 * @property {Record<string, number>} [groupIds] by tag, so that a group can be renamed
 * @property {string[]} [named] cards, which count 0 once they have gone
 * @property {Record<string, string[]>} [tag] in rows that were saved with a copy of their groups
 */

const TEXT = String.raw`"(?:[^"\\\n]|\\.)*"`;
const GROUP = String.raw`(${TEXT}) = (\[${TEXT}(?:,${TEXT})*\])`;
// Only as this page writes it. Tags that someone wrote in another way are the file's own.
const TAG_LINE = new RegExp(String.raw`^tag = \{ ${GROUP}(?:, ${GROUP})* \}\n`, "gm");

/** @type {(value: unknown) => string} JSON's texts and lists are TOML's too. */
function toToml(value) {
  if (value?.constructor !== Object) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, part]) => `${toToml(key)} = ${toToml(part)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** @param {string} json */
function parsedOrNull(json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

/** @type {(text: string) => Row[]} Damaged JSON reads as no rows. */
export const addedRows = (text) =>
  [parsedOrNull(text)].flat().filter((row) => typeof row?.name === "string");

/** @param {string} file What stands before the first question, and then each one. */
export const partsOf = (file) => `\n${file}`.split(/^(?=[ \t]*\[\[ *ask *\]\])/m);

/** @type {(part: string, key: string) => any} */
export const valueIn = (part, key) =>
  parsedOrNull(part.match(new RegExp(`^${key} = (.*)$`, "m"))?.[1] ?? "");

/** @param {string} file Without the words that are only for people. */
export const formulasIn = (file) => file.replace(/^\s*(#|name\s*=).*$/gm, "");

/**
 * Each row gets a name of its own, in words if it had only its formula.
 * @param {string} start
 * @param {Row[]} rows
 * @param {(condition: string) => string} labelOf
 */
export function questionFile(start, rows, labelOf) {
  const written = rows.map(({ groupIds, named, tag, ...keys }) => {
    const lines = Object.entries({ ...keys, name: keys.name.trim() || keys.is });
    return `\n[[ask]]\n${lines.map(([key, value]) => `${key} = ${toToml(value)}\n`).join("")}`;
  });
  const taken = new Set();
  const parts = partsOf(`${start.trimEnd()}\n${written.join("")}`);
  const worded = parts.map((part, at) => {
    const [name, question, steps] = ["name", "is", "then"].map((key) => valueIn(part, key));
    if (typeof name !== "string") return part;
    const words = name === question ? rowInWords(question, [steps ?? []].flat(), labelOf) : name;
    let unique = words;
    for (let number = 2; taken.has(unique); number += 1) unique = `${words} (${number})`;
    taken.add(unique);
    // Ask's "By turn" draws from 0 on the play, and from 1 on the draw.
    const [, draws] = String(steps?.at?.(-1)).match(/^draw\(([01])\.\.\d+\)$/) ?? [];
    const isFromAsk = name === question || at >= parts.length - rows.length;
    const turn = draws && isFromAsk && !/^first_turn/m.test(part) ? `\nfirst_turn = ${draws}` : "";
    return part.replace(/^name = .*$/m, () => `name = ${toToml(unique)}${turn}`);
  });
  return worded.join("").slice(1);
}

/** @type {(file: string, tag?: object) => string} A saved file has its groups, for the command. */
export const withTags = (file, tag) =>
  tag && !/^\s*\[?tag\b/m.test(partsOf(file)[0]) ? `tag = ${toToml(tag)}\n${file}` : file;

/** @type {(groups: Group[], copy: [string, string[]]) => Group[]} The user's own ticks win. */
function withCopy(groups, [tag, cards]) {
  const same =
    groups.find(({ name }) => isSameName(tagName(name), tag)) ??
    groups.find(({ name }) => meansLands(name) && meansLands(tag));
  if (!same) return [...groups, { name: tag, id: newId(groups), cards, seen: cards }];
  const { seen } = same;
  if (!seen) return groups;
  const unseen = cards.filter((card) => !seen.includes(card));
  const merged = { ...same, cards: [...new Set([...same.cards, ...unseen])] };
  return groups.map((group) =>
    group === same ? { ...merged, seen: [...seen, ...unseen] } : group,
  );
}

/**
 * Moves the copies of groups that saved rows and files hold into the user's groups.
 * @param {{ groups: Group[], deckFile: string, deckRows: string }} values
 * @returns {object} the changes, if there are any
 */
export function withoutCopies({ groups, deckFile, deckRows }) {
  const rows = addedRows(deckRows);
  const lines = (deckFile.match(TAG_LINE) ?? []).join("");
  const inFile = [...lines.matchAll(new RegExp(GROUP, "g"))].map((pair) =>
    pair.slice(1).map(parsedOrNull),
  );
  const copies = /** @type {[string, string[]][]} */ (
    [...inFile, ...rows.flatMap(({ tag }) => Object.entries(tag ?? {}))].filter(
      ([tag, cards]) => tag && Array.isArray(cards),
    )
  );
  if (!copies.length) return {};
  return {
    groups: copies.reduce(withCopy, groups),
    deckFile: deckFile.replace(TAG_LINE, ""),
    deckRows: rows.length ? JSON.stringify(rows.map(({ tag, ...row }) => row)) : "",
  };
}
