// The answer to a question: its figures, and what was understood.

import { isPasted } from "../command.js";
import { button, div, el, folded, quiet } from "../dom.js";
import { answerName, figures } from "./figures.js";
import { percent, t } from "../language.js";
import { commandBox, heading, linkButton } from "../parts.js";
import { inAddress, work } from "./store.js";

const MOST_LINES = 4;

/** `notes` are the page's own. */
export function oddsAnswer(result, options, notes, addRow) {
  const isEstimate = result.method === "simulation";
  const link = linkButton(inAddress({ seed: result.seed ?? null, trials: null }));
  return [
    div("row answer-head", heading(t("Answer"), isEstimate), link),
    restatement(result, notes),
    figures(result),
    result.distinct_question && distinctAnswer(result),
    historyLines(result.answers, isEstimate),
    isPasted(options.game) && rowButton(addRow),
    commandBox("odds", { ...options, seed: result.seed }),
  ];
}

function rowButton(addRow) {
  const added = el("a", { href: "#view=deck" }, t("Added. Open the Deck view."));
  const add = () => {
    work.keep(); // the row is about this list, which may have come in a link
    addRow();
    row.replaceChildren(added);
    added.focus();
  };
  const row = div("row", button(t("Add as a row in Deck"), add, { class: "chip" }));
  return row;
}

function distinctAnswer(result) {
  const answers = result.answers.map(({ seat, turn, distinct }) => ({ ...distinct, seat, turn }));
  return div(
    "stack tight",
    el("p", {}, t("That lets one card fill two roles. With a different card for each:"), " ", el("code", {}, result.distinct_question)),
    figures({ ...result, answers, verdicts: [] }),
  );
}

function restatement({ setup, question }, notes) {
  const rows = [[t("Question"), question], ...setup.rows, ...notes.map((note) => ["", note])];
  return el(
    "dl",
    { class: "setup" },
    rows.map(([name, text]) => [el("dt", {}, name || t("Note")), el("dd", {}, text)]),
  );
}

/** What the steps did. In a range, the answers that differ in this are named. */
function historyLines(answers, isEstimate) {
  const describe = ({ mulligans, forced, by_chance: ties }) =>
    [
      mulligans.length &&
        t("Mulligans taken: {chances}", {
          chances: mulligans.map((chance, taken) => `${taken}: ${percent(chance)}`).join(", "),
        }),
      forced && t("Kept only because most ran out: {chance}", { chance: percent(forced) }),
      ...ties.map((tie, at) => tie && t("Step {number} left a choice to chance in {chance} of deals", { number: at + 1, chance: percent(tie) })),
    ].filter(Boolean);
  const told = answers.filter(({ history }) => history);
  const described = told.map(({ history }) => describe(history));
  const lines = described.flatMap((own, index) =>
    own.map((line) =>
      described.every((other) => other.includes(line))
        ? line
        : `${answerName({ ...told[index], seat: null })}: ${line}`,
    ),
  );
  const notes = [...new Set(lines)].map((line) =>
    quiet(isEstimate ? `${line} (${t("Estimate")})` : line),
  );
  return notes.length > MOST_LINES ? folded(t("What the steps did"), false, notes) : notes;
}
