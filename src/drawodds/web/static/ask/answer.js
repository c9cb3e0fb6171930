// The answer to a question: what was understood, then the figures.

import { bar, lineChart } from "../chart.js";
import { div, el, quiet } from "../dom.js";
import { number, percent, t, translated } from "../language.js";
import { commandBox, heading, seatName } from "../parts.js";

const MOST_ROWS = 300;

export function answerName({ seat, deal, draw }) {
  const sizes = Object.entries(deal ?? {}).map(([name, size]) => `${seatName(name)} ${size}`);
  if (draw !== undefined) sizes.push(t("drawn", { count: draw }));
  return [...sizes, seat && !(deal && seat in deal) && seatName(seat)].filter(Boolean).join(", ");
}

export const intervalText = ([low, high], format) =>
  t("interval", { low: format(low), high: format(high) });

export function oddsAnswer(result, options) {
  const { answers, setup } = result;
  const isEstimate = result.method === "simulation";
  let figures;
  if ("distribution" in answers[0])
    figures = answers.map((answer) => distribution(answer, result.share));
  else figures = answers[0].deal || "draw" in answers[0] ? sweep(answers) : answers.map(probability);
  return [
    heading(t("answer"), isEstimate),
    restatement(setup, options),
    figures,
    historyLines(answers, isEstimate),
    commandBox("odds", { ...options, seed: result.seed }),
  ];
}

function restatement(setup, { game, term }) {
  const size = (sizes) => (sizes.length > 1 ? `${sizes[0]}–${sizes.at(-1)}` : sizes[0]);
  const about = (name, meaning) => (term ? meaning : translated(`${game}.${name}`, meaning));
  const seats = Object.entries(setup.seats);
  const players = Object.keys(setup.seats).filter((seat) => !setup.common.includes(seat));
  const bySeat = (word, texts) =>
    Object.entries(texts).map(([seat, text]) => [t(word), `${seatName(seat)} ${text}`]);
  const rows = [
    [t("deck"), `${translated(`game.${game}`, setup.game)}, ${t("cards", { count: setup.deck })}`],
    [t("deal"), seats.map(([seat, sizes]) => `${seatName(seat)} ${size(sizes)}`).join(", ")],
    ...bySeat("holds", setup.holds),
    ...bySeat("range", setup.ranges),
    setup.seen && [t("seen"), setup.seen],
    setup.wild && [t("wild"), setup.wild],
    setup.common.length && [t("common"), setup.common.map(seatName).join(", ")],
    ...setup.steps.map((step, index) => [t("step", { number: index + 1 }), step]),
    ...setup.given.map((text) => [
      t("given"),
      setup.given_per_seat ? `${text} (${t("givenPerSeat")})` : text,
    ]),
    ...Object.entries(setup.terms).map(([name, meaning]) => [name, about(name, meaning)]),
    setup.over_seats && [t("covers"), players.map(seatName).join(", ")],
    ...setup.notes.map((note) => [t("note"), note]),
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
  return [...new Set(lines)].map((line) => quiet(isEstimate ? `${line} (${t("estimate")})` : line));
}

function oneIn(chance) {
  const times = 1 / chance;
  return t("oneIn", {
    times: times < 1e12 ? number(times, times < 1000 ? 2 : 0) : times.toExponential(2),
  });
}

function figure(name, value, aside, ...below) {
  const head = [
    name && el("strong", {}, name),
    el("span", { class: "big" }, value),
    aside && quiet(aside),
  ];
  return div("stack tight figure", div("figure-head", head), below);
}

function probability(answer) {
  const chance = answer.probability;
  if (chance === null) return figure(answerName(answer), "–", t("noDeal"));
  const detail = answer.interval ? intervalText(answer.interval, percent) : answer.fraction;
  return figure(
    answerName(answer),
    percent(chance),
    chance > 0 && oneIn(chance),
    bar(chance),
    quiet(detail),
  );
}

function table(headings, rows) {
  const cells = (row) =>
    row.map((cell) => el("td", { class: cell instanceof Node && "wide" }, cell));
  return el(
    "table",
    {},
    el(
      "tr",
      {},
      headings.map((text) => el("th", { scope: "col" }, text)),
    ),
    rows.slice(0, MOST_ROWS).map((row) => el("tr", {}, cells(row))),
    rows.length > MOST_ROWS && el("tr", {}, el("td", {}, "…")),
  );
}

function distribution(answer, isShare) {
  const outcomes = answer.distribution;
  if (outcomes === null) return figure(answerName(answer), "–", t("noDeal"));
  const tallest = outcomes.reduce((most, outcome) => Math.max(most, outcome.probability), 0);
  let above = 0;
  const rows = outcomes.toReversed().map(({ value, value_fraction, probability: chance }, index) => {
    above = index === outcomes.length - 1 ? 1 : above + chance;
    return [value_fraction ?? String(value), bar(chance / tallest), percent(chance), percent(above)];
  });
  const format = isShare ? percent : (value) => number(value, 4);
  const detail = answer.mean_interval
    ? intervalText(answer.mean_interval, format)
    : answer.mean_fraction;
  const headings = [t("value"), "", t("chance"), t("atLeast")];
  return figure(
    answerName(answer),
    format(answer.mean),
    t(isShare ? "share" : "mean"),
    quiet(detail),
    table(headings, rows.reverse()),
  );
}

function sweep(answers) {
  const [swept] = Object.keys(answers[0].deal ?? {});
  const known = answers.filter((answer) => answer.probability !== null);
  if (!known.length) return quiet(t("noDeal"));
  const series = [...new Set(known.map((answer) => answer.seat))].map((seat) => ({
    name: seat ? seatName(seat) : t("chance"),
    points: known
      .filter((answer) => answer.seat === seat)
      .map((answer) => [answer.draw ?? answer.deal[swept], answer.probability]),
  }));
  const rows = known.map((answer) => [
    answerName(answer),
    bar(answer.probability),
    percent(answer.probability),
  ]);
  return [
    lineChart(series, { xLabel: swept ? t("size", { seat: seatName(swept) }) : t("drawsAxis") }),
    table([t("deal"), "", t("chance")], rows),
  ];
}
