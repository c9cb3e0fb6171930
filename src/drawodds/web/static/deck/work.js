// @ts-check
// What the Deck view remembers.

import { mentions, namesIn } from "../ask/members.js";
import { OWN_LIST } from "../ask/store.js";
import { Work } from "../work.js";
import { addedRows } from "./questions.js";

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

/**
 * @param {Record<string, any>} options of a question in Ask
 * @param {import("../ask/members.js").Placed[]} groups
 * @param {any} list
 */
export function addRow({ game, question, seed, tag, gone, cards, ...options }, groups, list) {
  const text = JSON.stringify([question, Object.values(options)]);
  const used = groups.filter((group) => mentions(text, group.tag));
  const row = JSON.stringify({
    name: question,
    is: question,
    ...options,
    groupIds: Object.fromEntries(used.map((group) => [group.tag, group.id])),
    named: namesIn([list]).filter((card) => mentions(text, card)),
  });
  work.amend(({ deckRows }) => {
    const others = addedRows(deckRows).filter((other) => JSON.stringify(other) !== row);
    return { deckRows: JSON.stringify([...others, JSON.parse(row)]) };
  });
}
