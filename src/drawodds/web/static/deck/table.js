// @ts-check
// A comparison's tables.

import { div, el, folded, quiet } from "../dom.js";
import { number, percent, t } from "../language.js";
import { commandBox, errorBox, heading, linkButton } from "../parts.js";

const FEW_ROWS = 8; // these need no highlights

/** @type {(answer: any) => boolean} */
const isEstimate = (answer) => answer?.method === "simulation";

/** @param {any} answer */
function figure(answer) {
  if (!answer) return "–";
  const value = answer.probability ?? answer.mean;
  if (value == null) return t("no such deal");
  const text = answer.kind === "probability" ? percent(value, 1) : number(value, 2);
  return `${isEstimate(answer) ? "~" : ""}${text}${answer.meets_target ? "*" : ""}`;
}

/** @param {any} row */
function change({ answers, differences: [difference] }) {
  if (difference === null) return "";
  const isChance = answers[0].kind === "probability";
  const size = number(Math.abs(difference) * (isChance ? 100 : 1), isChance ? 1 : 2);
  const sign = difference > 0 ? "+" : "−";
  const signed = /[1-9]/.test(size) ? sign + size : size; // what rounds to nothing has no sign
  return difference ? `${answers.some(isEstimate) ? "~" : ""}${signed}` : "0";
}

/** @type {(row: any, named: boolean) => string} */
const label = (row, named) =>
  [(named || !row.card) && row.name, row.card, row.case].filter(Boolean).join(": ");

/** @type {(result: any, title: string, rows: any[], named?: boolean) => unknown} */
function table({ decks }, title, rows, named = false) {
  const isPair = decks.length > 1;
  /** @type {(tag: string, texts: string[]) => Element} */
  const line = (tag, texts) =>
    el(
      "tr",
      {},
      texts.map((text) => el(tag, {}, text)),
    );
  const lines = rows.map((row) => [
    line("td", [label(row, named), ...row.answers.map(figure), ...(isPair ? [change(row)] : [])]),
    row.distinct_question &&
      line("td", [
        t("with a different card for each role"),
        ...row.answers.map((/** @type {any} */ own) =>
          figure(own?.distinct && { ...own.distinct, method: own.method }),
        ),
      ]),
  ]);
  const columns = isPair ? [t("First"), t("Second"), t("change")] : [""];
  return el("table", { class: "comparison" }, line("th", [title, ...columns]), lines);
}

/** @type {(row: any) => string[]} In words. */
const stepsOf = (row) => row.setup.steps;

/** @type {(row: any) => string} */
const figures = (row) => row.answers.map(figure).join(" → ");

/** @param {any} result The largest difference, or else the weakest card. */
export function headline({ rows, largest, weakest, decks, left_out: leftOut = [] }) {
  const row = rows[largest[0] ?? weakest[0] ?? 0];
  if (!row) return t("Answer");
  if (decks.length === 1 || largest.length) return `${label(row, true)}: ${figures(row)}`;
  return leftOut.length
    ? t("Colours are not compared yet: look the cards up. The other chances are the same.")
    : t("No chance differs between the lists.");
}

/** @param {any} result Of the last list. */
function hardestSpell({ rows, weakest }) {
  const row = rows[weakest[0]];
  if (!row?.question.startsWith("pays(")) return null;
  const text = t("Hardest spell: {card}. {question}: {chances}", {
    card: row.card,
    question: row.name,
    chances: figures(row),
  });
  return el("p", { class: "verdict" }, text);
}

/** @type {(result: any, options: object) => unknown[]} */
export function comparison(result, options) {
  /** @type {any[]} */
  const rows = result.rows;
  /** @type {(title: string, places: number[]) => unknown} */
  const highlight = (title, places) =>
    places.length > 0 &&
    rows.length > FEW_ROWS &&
    table(
      result,
      title,
      places.map((at) => rows[at]),
      true,
    );
  const groupOf = (/** @type {any} */ row) => (row.card ? row.name : "");
  const firsts = rows.filter((row, at) => rows.findIndex(({ name }) => name === row.name) === at);
  const notes = result.setup.notes.map((/** @type {string} */ note) => quiet(note));
  const rule = /^mulligan/.test(rows[0]?.then[0]) && stepsOf(rows[0])[0];
  const isEveryRows = rows.every((row) => stepsOf(row)[0] === rule);
  const ruleLine = isEveryRows
    ? t("Mulligans: {rule}", { rule })
    : t("Mulligans, in the first rows: {rule}", { rule });
  const asked = firsts.map((row) => [
    el("dt", {}, label({ ...row, case: null }, true)),
    el(
      "dd",
      {},
      [
        row.question,
        ...stepsOf(row).filter((step) => !isEveryRows || step !== rule),
        ...row.given.map((/** @type {string} */ condition) =>
          t("given {condition}", { condition }),
        ),
      ].join("; "),
    ),
  ]);
  return [
    div("row answer-head", heading(t("Answer"), "seed" in result), linkButton()),
    hardestSpell(result),
    result.refused.map((/** @type {string} */ message) =>
      errorBox(/** @type {any} */ ({ message })),
    ),
    result.left_out?.length > 0 && notes,
    highlight(t("Largest differences"), result.largest),
    highlight(t("Weakest cards"), result.weakest),
    [...new Set(rows.map(groupOf))].map((name) =>
      table(
        result,
        name,
        rows.filter((row) => groupOf(row) === name),
      ),
    ),
    rule && el("p", { id: "mulligan-rule" }, ruleLine),
    "seed" in result && quiet(t("~ marks an estimate by simulation. The rest is exact.")),
    rows.some(({ card }) => card) &&
      quiet(
        t("Each land makes one mana. Other sources of mana, and cards that draw, are left out."),
      ),
    !result.left_out?.length && notes,
    folded(t("What was asked"), false, el("dl", { class: "setup" }, asked)),
    commandBox("compare", options),
  ];
}
