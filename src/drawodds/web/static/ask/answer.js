// The answer to a question: its figures, and what was understood.

import { div, el, folded, quiet } from "../dom.js";
import { answerName, figures } from "./figures.js";
import { percent, t } from "../language.js";
import { commandBox, heading, linkButton } from "../parts.js";
import { inAddress } from "./store.js";

const MOST_LINES = 4;

/** `notes` are the page's own. */
export function oddsAnswer(result, options, notes) {
  const isEstimate = result.method === "simulation";
  const link = linkButton(inAddress({ seed: result.seed ?? null, trials: null }));
  return [
    div("row answer-head", heading(t("answer"), isEstimate), link),
    restatement(result, notes),
    figures(result),
    result.distinct_question && distinctAnswer(result),
    historyLines(result.answers, isEstimate),
    commandBox("odds", { ...options, seed: result.seed }),
  ];
}

function distinctAnswer(result) {
  const answers = result.answers.map(({ seat, turn, distinct }) => ({ ...distinct, seat, turn }));
  return div(
    "stack tight",
    el("p", {}, t("ask.distinct"), " ", el("code", {}, result.distinct_question)),
    figures({ ...result, answers, verdicts: [] }),
  );
}

function restatement({ setup, question }, notes) {
  const rows = [[t("question"), question], ...setup.rows, ...notes.map((note) => ["", note])];
  return el(
    "dl",
    { class: "setup" },
    rows.map(([name, text]) => [el("dt", {}, name || t("note")), el("dd", {}, text)]),
  );
}

/** What the steps did. In a range, the answers that differ in this are named. */
function historyLines(answers, isEstimate) {
  const describe = ({ mulligans, forced, by_chance: ties }) =>
    [
      mulligans.length &&
        t("mulligans", {
          chances: mulligans.map((chance, taken) => `${taken}: ${percent(chance)}`).join(", "),
        }),
      forced && t("forced", { chance: percent(forced) }),
      ...ties.map((tie, at) => tie && t("byChance", { number: at + 1, chance: percent(tie) })),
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
    quiet(isEstimate ? `${line} (${t("estimate")})` : line),
  );
  return notes.length > MOST_LINES ? folded(t("ask.history"), false, notes) : notes;
}
