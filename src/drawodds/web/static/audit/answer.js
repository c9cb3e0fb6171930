// What an audit found.

import { div, el, quiet } from "../dom.js";
import { number, t, translated } from "../language.js";
import { commandBox, linkButton } from "../parts.js";

const SUSPICIOUS = 0.01;

export const verdict = ({ suspicious, deals }) =>
  t(suspicious ? "suspicious" : "noEvidence", { count: number(deals) });

const chance = (p) => (p < 1e-12 ? "<1e-12" : p.toPrecision(2));
const mean = (value) => (value === null ? "" : number(value, 3));
const testName = ({ name }) => translated(`test.${name}`, name);
const hasFailed = (test) => test.adjusted_p < SUSPICIOUS;

function testRow(test) {
  const cells = [
    testName(test) + (hasFailed(test) ? " *" : ""),
    ...[test.observed, test.expected, test.detectable].map(mean),
    (test.method === "exact" ? "" : "~") + chance(test.adjusted_p),
  ];
  return el(
    "tr",
    {},
    cells.map((cell) => el("td", {}, hasFailed(test) ? el("strong", {}, cell) : cell)),
  );
}

export function auditAnswer(result, options) {
  const headings = ["logTest", "observed", "expected", "wouldShow", "adjustedP"];
  const explained = result.tests.filter((test) => hasFailed(test) && (test.spread || test.detail));
  return [
    result.caveat && el("p", {}, el("strong", {}, result.caveat)),
    el("h2", {}, verdict(result)),
    !result.suspicious && el("p", {}, t("tested", { tests: result.tests.map(testName).join(", ") })),
    explained.map((test) =>
      el("p", {}, `${testName(test)}: ${[test.detail, test.spread].filter(Boolean).join("; ")}`),
    ),
    result.repeats > 0 && quiet(t("secondRecords", { count: number(result.repeats) })),
    result.setup.notes.map((note) => quiet(note)),
    div(
      "scrolls",
      el(
        "table",
        {},
        el(
          "tr",
          {},
          headings.map((key) => el("th", {}, t(key))),
        ),
        result.tests.map(testRow),
      ),
    ),
    quiet(t("auditColumns")),
    quiet(t("chosenHands")),
    div("row", linkButton()),
    commandBox("audit", options),
  ];
}
