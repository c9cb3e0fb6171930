// @ts-check
// What the Deck view remembers, and its questions as the text of a file.

import { OWN_LIST } from "../ask/store.js";
import { Work } from "../work.js";

export const OWN_FILE = "file";
const SHARED = { deck: "deckOne", deckGroups: "deckOneGroups" }; // and their names in a link

export const work = new Work("deck", {
  // `deckQuestions` is a ready-made file's name, or OWN_FILE for `deckFile`; blank goes by size.
  blank: { deckTwo: "", deckQuestions: "", deckFile: "", deckRows: "", ...OWN_LIST },
  always: [SHARED.deck],
  shared: Object.keys(OWN_LIST),
  linkNames: ["deckTwo", "deckQuestions", "deckFile", "deckRows", ...Object.values(SHARED)],
  toLink: ({ deck, deckGroups, ...state }) => ({
    ...state,
    deckOne: deck,
    deckOneGroups: deckGroups,
  }),
  fromLink: ({ deckOne = "", deckOneGroups = "", ...linked }) => ({
    ...linked,
    deck: deckOne,
    deckGroups: deckOneGroups,
  }),
});

/** @type {(value: unknown) => string} JSON's texts and lists are TOML's too. */
function toToml(value) {
  if (value?.constructor !== Object) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, own]) => `${toToml(key)} = ${toToml(own)}`);
  return `{ ${pairs.join(", ")} }`;
}

/** @type {(text: string) => { name: string }[]} Damaged JSON reads as no rows. */
export function addedRows(text) {
  try {
    return JSON.parse(text).filter((/** @type {any} */ row) => typeof row.name === "string");
  } catch {
    return [];
  }
}

/** @param {Record<string, any>} options of a question in Ask */
export function addRow({ game, question, seed, ...options }) {
  const row = JSON.stringify({ name: question, is: question, ...options });
  work.amend(({ deckRows }) => {
    const others = addedRows(deckRows).filter((other) => JSON.stringify(other) !== row);
    return { deckRows: JSON.stringify([...others, JSON.parse(row)]) };
  });
}

/** @type {(start: string, rows: object[]) => string} */
export function questionFile(start, rows) {
  const lines = (/** @type {object} */ row) =>
    Object.entries(row).map(([key, value]) => `${key} = ${toToml(value)}\n`);
  return [`${start.trimEnd()}\n`, ...rows.flatMap((row) => ["\n[[ask]]\n", ...lines(row)])].join(
    "",
  );
}
