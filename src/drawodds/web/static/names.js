// @ts-check
// The library's names for seats, terms and attributes, as a reader of Chinese knows them.

import { language, marked, t } from "./language.js";

const OTHER_NAMES = marked(["hand", "kitty", "rank", "suit", "tile", "points", "shanten"]);

/** @type {Map<string, string>} */
const aliases = new Map();

/** @param {{ aliases: Record<string, string> }[]} presets */
export function learnNames(presets) {
  for (const [alias, name] of presets.flatMap((game) => Object.entries(game.aliases)))
    if (!aliases.has(name)) aliases.set(name, alias);
}

/** @param {string} name */
export function localName(name) {
  if (language() !== "zh") return name;
  const [, number] = name.match(/^(?:player|hand)(\d+)$/) ?? [];
  if (number) return t("player{number}", { number });
  return aliases.get(name) ?? (OTHER_NAMES.includes(name) ? t(name) : name);
}

/** @param {string} text about a preset */
export const withLocalNames = (text) => text.replace(/\b[a-z][a-z_\d]+\b/g, localName);

/**
 * The same question, with the names that this game itself takes in Chinese.
 * @param {string} question
 * @param {{ aliases: Record<string, string>, terms: object }} game
 */
export function localQuestion(question, game) {
  const own = Object.entries(game.aliases);
  const alias = (/** @type {string} */ name) => own.find((each) => each[1] === name)?.[0] ?? name;
  return language() === "zh" ? question.replace(/\b[a-z_\d]+\b/g, alias) : question;
}
