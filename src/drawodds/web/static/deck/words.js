// @ts-check
// A row's question and steps, as a player would say them.

import { marked, t } from "../language.js";

const COUNT = /^count\(((?:'(?:[^'\\]|\\.)*'|[^()'])+)\)(?:\s*(>=|<=|==|>|<)\s*(\d+))?$/;
const AMOUNTS = marked({
  ">=": "at least {count} × {cards}",
  "<=": "at most {count} × {cards}",
  "==": "exactly {count} × {cards}",
  ">": "more than {count} × {cards}",
  "<": "fewer than {count} × {cards}",
  "": "mean number of {cards}",
});
const [BOTH, EITHER] = marked(["{one} and {other}", "{one} or {other}"]);

/** @typedef {(condition: string) => string} LabelOf */

/** @type {(text: string, labelOf: LabelOf) => string | null} */
function partInWords(text, labelOf) {
  const [, condition, sign = "", count] = text.match(COUNT) ?? [];
  if (condition) return t(AMOUNTS[sign], { count, cards: labelOf(condition) });
  const [, cost] = text.match(/^pays\('([^']+)'\)$/) ?? [];
  if (cost) return t("the mana for {cost}", { cost });
  const [, inside = ""] = text.match(/^has\((.+)\)$/) ?? [];
  const roles = (inside.match(/(?:'(?:[^'\\]|\\.)*'|[^,'])+/g) ?? []).map((role) => {
    const [, copies = "1", cards = role.trim()] = role.trim().match(/^(\d+)\*\((.+)\)$/) ?? [];
    return /[()]/.test(cards) ? null : `${copies} × ${labelOf(cards)}`;
  });
  return roles.length && roles.every(Boolean) ? roles.join(" + ") : null;
}

/** @type {(question: string, labelOf: LabelOf) => string} One that has no words stays as typed. */
function questionInWords(question, labelOf) {
  const pieces = question.trim().split(/ (and|or) (?=(?:count|has|pays)\()/);
  const [joints, parts] = [1, 0].map((odd) => pieces.filter((_, at) => at % 2 === odd));
  const words = parts.map((part) => partInWords(part, labelOf));
  if (new Set(joints).size > 1 || !words.every(Boolean)) return question;
  const joined = joints[0] === "or" ? EITHER : BOTH;
  return /** @type {string} */ (words.reduce((one, other) => t(joined, { one, other })));
}

/** @type {(step: string, labelOf: LabelOf) => string | null} null for one that needs no words */
function stepInWords(step, labelOf) {
  const [, opening] = step.match(/^given\((.+)\)$/) ?? [];
  if (opening) return t("opening with {cards}", { cards: questionInWords(opening, labelOf) });
  const [, count] = step.match(/^draw\((\d+)\)$/) ?? [];
  if (count) return t("{count} drawn", { count });
  if (/^draw\(1\.\.\d+\)$/.test(step)) return t("on the draw");
  return /^mulligan\(/.test(step) ? t("with mulligans") : null;
}

/** @type {(question: string, steps: unknown[], labelOf: LabelOf) => string} */
export function rowInWords(question, steps, labelOf) {
  const words = questionInWords(question, labelOf);
  const opening = words === question ? words : words[0].toUpperCase() + words.slice(1);
  const later = steps.map((step) => stepInWords(String(step), labelOf));
  return [opening, ...later].filter(Boolean).join(t(", "));
}
