// The answer to a question: its figures, and what was understood.

import { div, el, folded, quiet } from "../dom.js";
import { answerName, figures } from "./figures.js";
import { percent, t } from "../language.js";
import { commandBox, heading, inPageWords, linkButton, seatName } from "../parts.js";
import { inAddress } from "./store.js";

const MOST_LINES = 4;

/** `notes` are the page's own, and `labels` its names for the library's flags. */
export function oddsAnswer(result, options, { labels, notes }) {
  const isEstimate = result.method === "simulation";
  const link = linkButton(inAddress({ seed: result.seed ?? null, trials: null }));
  return [
    div("row answer-head", heading(t("answer"), isEstimate), link),
    restatement(result, labels, notes),
    figures(result),
    historyLines(result.answers, isEstimate),
    commandBox("odds", { ...options, seed: result.seed }),
  ];
}

function restatement({ setup, question }, labels, notes) {
  const size = (sizes) => (sizes.length > 1 ? `${sizes[0]}–${sizes.at(-1)}` : sizes[0]);
  const seats = Object.entries(setup.seats);
  const players = Object.keys(setup.seats).filter((seat) => !setup.common.includes(seat));
  const bySeat = (word, texts) =>
    Object.entries(texts).map(([seat, text]) => [t(word), `${seatName(seat)} ${text}`]);
  const rows = [
    [t("question"), question],
    [t("deck"), `${setup.game}, ${t("cards", { count: setup.deck })}`],
    [t("deal"), seats.map(([seat, sizes]) => `${seatName(seat)} ${size(sizes)}`).join(", ")],
    ...bySeat("holds", setup.holds),
    ...bySeat("range", setup.ranges),
    Object.keys(setup.vary ?? {}).length && [
      t("ask.tune.against"),
      setup.against ?? t("ask.deckGrows"),
    ],
    setup.seen && [t("seen"), setup.seen],
    setup.wild && [t("wild"), setup.wild],
    setup.common.length && [t("common"), setup.common.map(seatName).join(", ")],
    ...setup.rules.map((rule) => [t("note"), rule]),
    ...setup.steps.map((step, index) => [t("step", { number: index + 1 }), step]),
    ...setup.given.map((text) => [
      t("given"),
      setup.given_per_seat ? `${text} (${t("givenPerSeat")})` : text,
    ]),
    ...Object.entries(setup.terms),
    setup.over_seats && [t("covers"), players.map(seatName).join(", ")],
    ...[...setup.notes, ...notes].map((note) => [t("note"), inPageWords(note, labels)]),
  ];
  return el(
    "dl",
    { class: "setup" },
    rows.filter(Boolean).map(([name, text]) => [el("dt", {}, name), el("dd", {}, text)]),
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
