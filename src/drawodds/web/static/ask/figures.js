// An answer's numbers: as figures, tables and charts, and as one line.

import { bar, lineChart } from "../chart.js";
import { div, el, folded, quiet } from "../dom.js";
import { marked, number, percent, t } from "../language.js";
import { seatName } from "../parts.js";

const MOST_ROWS = 300;
const VERDICTS = marked({
  reached: "For {target}, the fewest is {count} × {card} ({chance}).",
  reachedAtOnce: "{count} × {card}, the fewest tried, already reach {target} ({chance}).",
  notReached: "{target} is not reached. The nearest is {chance}, with {count} × {card}.",
});

export function answerName({ seat, deal, draw, turn, copies }) {
  const parts = [
    ...Object.entries(copies ?? {}).map(([card, count]) => `${card} ×${count}`),
    ...Object.entries(deal ?? {}).map(([name, size]) => `${seatName(name)} ${size}`),
    turn && t("turn {turn}", { turn }),
    draw !== undefined && t("{count} drawn", { count: draw }),
    seat && !(deal && seat in deal) && seatName(seat),
  ];
  return parts.filter(Boolean).join(", ");
}

export const intervalText = ([low, high], format) =>
  t("95% interval {low} to {high}", { low: format(low), high: format(high) });

const meanFormat = (isShare) => (isShare ? percent : (value) => number(value, 4));
const copiesIn = (answer) => Object.values(answer.copies)[0];
const isSwept = (answer) => answer.copies || answer.deal || "draw" in answer;

export function figures(result) {
  const { answers, share } = result;
  if ("distribution" in answers[0]) {
    return answers.map((answer) => distribution(answer, share, result.value_names));
  }
  if (!isSwept(answers[0])) return answers.map(probability);
  const targets = verdicts(result).map((text) => el("p", { class: "verdict" }, text));
  return [targets, sweep(result)];
}

/** The answer in one line. Of a range, that is its end. */
export function headline(result) {
  const { answers, share } = result;
  const place = (answer) => answerName({ ...answer, seat: null });
  const valueText = ({ probability: chance, mean }) => {
    if ((chance ?? mean ?? null) === null) return "–";
    if (mean === undefined) return percent(chance);
    return share ? percent(mean) : `${t("mean")} ${number(mean, 4)}`;
  };
  const last = answers.filter((answer) => place(answer) === place(answers.at(-1)));
  const values = last.map((answer) => `${answerName(answer)} ${valueText(answer)}`.trim());
  const line = verdicts(result).at(-1) ?? values.join(" · ");
  return result.method === "exact" ? line : `${t("Estimate")}: ${line}`;
}

/** The answers that have a chance, in lists of those with the same `nameOf`. */
function linesBy(answers, nameOf) {
  const known = answers.filter((answer) => answer.probability !== null);
  const names = [...new Set(known.map(nameOf))];
  return names.map((name) => [name, known.filter((answer) => nameOf(answer) === name)]);
}

const nameAtAnyCopies = (answer) => answerName({ ...answer, copies: null });

/** How many copies reach the target, for each seat, size or draw. */
function verdicts({ answers, target, verdicts: lines = [] }) {
  return lines.flatMap((verdict) => {
    const shown = answers[verdict.shown];
    if (shown.probability === null) return [];
    const [name, met] = [nameAtAnyCopies(shown), verdict.reached.length > 0];
    const isClose = verdict.too_close.length > 0;
    const reached = verdict.fewer_untried ? VERDICTS.reachedAtOnce : VERDICTS.reached;
    const text = t(met ? reached : VERDICTS.notReached, {
      target: `${Number((100 * target).toPrecision(10))}%`,
      count: copiesIn(shown),
      card: Object.keys(shown.copies)[0],
      chance: percent(shown.probability),
    });
    return [name && `${name}:`, text, isClose && t("Some estimates are too close to that chance to tell.")].filter(Boolean).join(" ");
  });
}

function oneIn(chance) {
  const times = 1 / chance;
  return t("1 in {times}", {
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
  if (chance === null) return figure(answerName(answer), "–", t("No deal meets the condition."));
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

function distribution(answer, isShare, names = []) {
  const outcomes = answer.distribution;
  if (outcomes === null) return figure(answerName(answer), "–", t("No deal meets the condition."));
  const tallest = outcomes.reduce((most, outcome) => Math.max(most, outcome.probability), 0);
  let above = 0;
  const rows = outcomes
    .toReversed()
    .map(({ value, value_fraction, probability: chance }, index) => {
      above = index === outcomes.length - 1 ? 1 : above + chance;
      return [
        value_fraction ?? `${value} ${names[value] ?? ""}`.trim(),
        bar(chance / tallest),
        percent(chance),
        percent(above),
      ];
    });
  const format = meanFormat(isShare);
  const detail = answer.mean_interval
    ? intervalText(answer.mean_interval, format)
    : answer.mean_fraction;
  const headings = [t("value"), "", t("chance"), t("at least")];
  const spread = table(headings, rows.reverse());
  return figure(
    answerName(answer),
    format(answer.mean),
    isShare ? t("share") : t("mean"),
    isShare && bar(answer.mean),
    quiet(detail),
    isShare ? folded(t("Chance of each share"), false, spread) : spread,
  );
}

function axisOf({ copies, deal, draw }) {
  if (copies) return [t("copies of {card}", { card: Object.keys(copies)[0] }), copiesIn];
  const [seat] = Object.keys(deal ?? {});
  if (seat) return [t("cards in {seat}", { seat: seatName(seat) }), (answer) => answer.deal[seat]];
  const along = draw === undefined ? "turn" : "draw";
  return [along === "turn" ? t("turn") : t("cards drawn"), (answer) => answer[along]];
}

function sweep({ answers, target }) {
  const known = answers.filter((answer) => answer.probability !== null);
  if (!known.length) return quiet(t("No deal meets the condition."));
  const [xLabel, xOf] = axisOf(known[0]);
  const nameOf = known[0].copies ? nameAtAnyCopies : ({ seat }) => answerName({ seat });
  const series = linesBy(known, nameOf).map(([name, line]) => ({
    name: name || t("chance"),
    points: line.map((answer) => [xOf(answer), answer.probability, ...(answer.interval ?? [])]),
  }));
  if (target !== undefined) {
    const points = series[0].points.map(([x]) => [x, target]);
    series.push({ name: t("chance wanted"), reference: true, points });
  }
  const rows = known.map((answer) => [
    answerName(answer),
    bar(answer.probability),
    `${answer.meets_target ? "✓ " : ""}${percent(answer.probability)}`,
  ]);
  return [lineChart(series, { xLabel }), div("sweep", table([t("Deal"), "", t("chance")], rows))];
}
