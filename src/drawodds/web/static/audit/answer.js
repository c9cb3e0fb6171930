// What an audit found.

import { div, el, quiet } from "../dom.js";
import { marked, number, t } from "../language.js";
import { localName } from "../names.js";
import { commandBox, linkButton } from "../parts.js";

const SUSPICIOUS = 0.01;
const OWN_TESTS = marked([
  "cards (furthest off)",
  "cards that stay",
  "cards that stay together",
  "repeated deals",
]);

const MOST_NAMED = 3;

/** With `areNamed`, it says which tests it is about. `labelOf` words the cards that one counts. */
export function verdict({ suspicious, deals, tests, caveat }, { areNamed, labelOf }) {
  const count = number(deals);
  const about = suspicious ? tests.filter(hasFailed) : tests;
  const names = about.map((test) => testName(test, labelOf));
  const some = [...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ["…"] : [])].join(t(", "));
  if (suspicious)
    return areNamed
      ? t("Suspicious: {tests}. A fair shuffle gives {count} such deals less than once in 100.", { tests: some, count })
      : t("Suspicious: a fair shuffle gives {count} such deals less than once in 100.", { count });
  if (!areNamed) return t("No evidence of bias in these {count} deals.", { count });
  const cleared = t("No evidence of bias in {count} deals, as to: {tests}", { tests: some, count });
  return caveat ? `${t("Lands were not tested.")} ${cleared}` : cleared;
}

const chance = (p) => (p < 1e-12 ? "<1e-12" : p.toPrecision(2));
const mean = (value) => (value === null ? "" : number(value, 3));
function testName({ name }, labelOf) {
  const [, cards] = name.match(/^count\(([^()]+)\)$/) ?? [];
  if (cards) return labelOf(cards);
  if (name === "most(by=name)") return t("copies of one card");
  const [, attribute] = name.match(/^most\(by=(\w+)\)$/) ?? [];
  if (attribute) return t("most of one {attribute}", { attribute: localName(attribute) });
  return OWN_TESTS.includes(name) ? t(name) : localName(name);
}
const hasFailed = (test) => test.adjusted_p < SUSPICIOUS;

function testRow(test, labelOf) {
  const cells = [
    testName(test, labelOf) + (hasFailed(test) ? " *" : ""),
    ...[test.observed, test.expected, test.detectable].map(mean),
    (test.method === "exact" ? "" : "~") + chance(test.adjusted_p),
  ];
  return el(
    "tr",
    {},
    cells.map((cell) => el("td", {}, hasFailed(test) ? el("strong", {}, cell) : cell)),
  );
}

export function auditAnswer(result, options, naming) {
  const nameOf = (test) => testName(test, naming.labelOf);
  const headings = [t("test"), t("observed"), t("expected"), t("would show"), t("adjusted p")];
  const explained = result.tests.filter((test) => hasFailed(test) && (test.spread || test.detail));
  return [
    result.caveat && el("p", {}, el("strong", {}, result.caveat)),
    el("h2", {}, verdict(result, naming)),
    !result.suspicious && el("p", {}, t("Tested: {tests}.", { tests: result.tests.map(nameOf).join(", ") })),
    explained.map((test) =>
      el("p", {}, `${nameOf(test)}: ${[test.detail, test.spread].filter(Boolean).join("; ")}`),
    ),
    result.repeats > 0 && quiet(t("Second records of a deal, left out: {count}.", { count: number(result.repeats) })),
    result.setup.notes.map((note) => quiet(note)),
    div(
      "scrolls",
      el(
        "table",
        { class: "wraps" },
        el(
          "tr",
          {},
          headings.map((text) => el("th", {}, text)),
        ),
        result.tests.map((test) => testRow(test, naming.labelOf)),
      ),
    ),
    quiet(t("Means are for each deal. One as high as “would show” is caught about 4 times in 5; a smaller bias could go unseen. An adjusted p under 0.01 is suspicious (*), and ~ marks an estimate.")),
    quiet(t("This holds only for a log of every deal. A landlord who bid, cards shown at a showdown, or the games that you remember are no fair sample.")),
    div("row", linkButton()),
    commandBox("audit", options),
  ];
}
