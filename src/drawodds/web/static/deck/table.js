// @ts-check
// A comparison's tables.

import { div, el, folded, quiet } from "../dom.js";
import { number, percent, t } from "../language.js";
import { commandBox, heading, linkButton } from "../parts.js";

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
  return difference ? `${answers.some(isEstimate) ? "~" : ""}${sign}${size}` : "0";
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

/** @param {any} result The largest difference, or else the weakest card. */
export function headline({ rows, largest, weakest, decks }) {
  const row = rows[largest[0] ?? weakest[0] ?? 0];
  if (decks.length > 1 && !largest.length && row) return t("No chance differs between the lists.");
  return row ? `${label(row, true)}: ${row.answers.map(figure).join(" → ")}` : t("Answer");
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
  const asked = firsts.map((row) => [
    el("dt", {}, label({ ...row, case: null }, true)),
    el(
      "dd",
      {},
      [
        row.question,
        ...row.then,
        ...row.given.map((/** @type {string} */ condition) =>
          t("given {condition}", { condition }),
        ),
      ].join("; "),
    ),
  ]);
  return [
    div("row answer-head", heading(t("Answer"), "seed" in result), linkButton()),
    result.setup.notes.map((/** @type {string} */ note) => quiet(note)),
    highlight(t("Largest differences"), result.largest),
    highlight(t("Weakest cards"), result.weakest),
    [...new Set(rows.map(groupOf))].map((name) =>
      table(
        result,
        name,
        rows.filter((row) => groupOf(row) === name),
      ),
    ),
    "seed" in result && quiet(t("~ marks an estimate by simulation. The rest is exact.")),
    rows.some(({ card }) => card) &&
      quiet(
        t(
          "Each land makes one mana, and none enters tapped. Other sources of mana, and cards that draw, are left out.",
        ),
      ),
    folded(t("What was asked"), true, el("dl", { class: "setup" }, asked)),
    commandBox("compare", options),
  ];
}
