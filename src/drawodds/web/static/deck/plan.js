// @ts-check
// From the lists, groups and questions to the arguments of `compare`.

import {
  isSameName,
  meansLands,
  mentions,
  namesIn,
  placed,
  tagsFor,
  unsettled,
  withLands,
} from "../ask/members.js";
import { checkedGroups, labelsIn } from "../ask/subjects.js";
import { factsFor } from "../facts/kept.js";
import { t } from "../language.js";
import { Refusal, request } from "../server.js";
import { formulasIn, partsOf, questionFile, valueIn, withTags } from "./questions.js";

/** @typedef {import("../ask/members.js").Placed} Placed */
/** @typedef {import("./questions.js").Row} Row */

/** @type {(rows: Row[], groups: Placed[]) => Placed[]} Under the names that the rows knew. */
function renamed(rows, groups) {
  const ids = Object.entries(Object.assign({}, ...rows.map((row) => row.groupIds)));
  return ids
    .filter(([tag]) => !groups.some((group) => isSameName(group.tag, tag)))
    .flatMap(([tag, id]) =>
      groups.filter((group) => group.id === id).map((group) => ({ ...group, tag, isLands: false })),
    );
}

/** @type {(cards: string[], games: any[], groups: Placed[]) => string[]} */
function goneOf(cards, games, groups) {
  const taken = [
    ...namesIn(games),
    ...groups.map(({ tag }) => tag),
    ...games.flatMap((game) => [...game.tags, ...Object.keys(game.attributes)]),
  ];
  return cards.filter((card) => !meansLands(card) && !taken.some((name) => isSameName(name, card)));
}

/**
 * @param {import("../ask/members.js").Group[]} saved
 * @param {any[]} games
 * @param {{ start: string, isReadyMade: boolean, rows: Row[] }} questions
 */
export function planOf(saved, games, { start, isReadyMade, rows }) {
  const current = placed(games.every((game) => game.isList) ? withLands(saved) : saved, games);
  const groups = [...current, ...renamed(rows, current)];
  const labelOf = labelsIn(games[0], groups);
  const file = questionFile(start, rows, labelOf);
  const text = formulasIn(file);
  const { tag, gone: lastOfGroups = [] } = tagsFor(groups, games, text);
  const once = [...rows.flatMap((row) => row.named ?? []), ...saved.flatMap((g) => g.seen ?? [])];
  const usersText = isReadyMade ? formulasIn(questionFile("", rows, labelOf)) : text;
  const named = [...new Set(once)].filter((card) => mentions(usersText, card));
  const gone = [...new Set([...lastOfGroups, ...goneOf(named, games, groups)])];
  const waiting = unsettled(groups, games, text).map(({ id }) => id);
  const parts = partsOf(file);
  return {
    /** @type {any[]} */
    groups: checkedGroups(saved, ...games),
    waiting: current.filter(({ id }) => waiting.includes(id)),
    lands: current.find(({ isLands }) => isLands)?.cards ?? [],
    rowNames: parts.slice(parts.length - rows.length).map((part) => valueIn(part, "name")),
    options: { questions: file, tag, gone, cards: factsFor(games, gone) },
    toSave: withTags(file, tagsFor(groups, games, usersText).tag),
  };
}

/**
 * A question that these lists cannot answer costs its own row, and not the table.
 * @param {{ questions: string }} options
 * @param {AbortSignal} signal
 * @param {object} labels
 * @returns {Promise<any>} the comparison, with the reason for each row that was `refused`
 */
export async function compareWhatFits(options, signal, labels) {
  const parts = partsOf(options.questions);
  const refused = [];
  for (;;) {
    try {
      const questions = parts.join("").slice(1);
      const result = await request("/api/compare", { ...options, questions }, signal, labels);
      return { ...result, refused };
    } catch (error) {
      const fault = error instanceof Refusal && error.message.match(/ask\[(\d+)\] (\(.*)/s);
      if (!fault || parts.length <= 2 || !parts[Number(fault[1])]) throw error;
      parts.splice(Number(fault[1]), 1);
      refused.push(t("A row is left out {reason}", { reason: fault[2] }));
    }
  }
}
