// @ts-check
// The story of a game: how each round ended, the player's score, and a bar for each turn's cost.

import { live, region } from "../ask/controls.js";
import { button, div, el, quiet } from "../dom.js";
import { marked, number, t } from "../language.js";
import { joined, points, withTiles } from "../mahjong/figures.js";
import { dealIn } from "./step.js";
import { costOf, isMistake, isRough, title } from "./steps.js";

/** @typedef {import("./findings.js").Findings} Findings */
/** @typedef {import("./steps.js").Step} Step */
/** @typedef {{ found: Findings, chosen: () => Step | undefined, go: (place: string) => void }} Reading */

const LEAST_SCALE = 1000; // points, so that a game with no costly turn has no tall bar
const TALL = 0.3; // of the scale

const BARS = marked({
  mistake: "a mistake",
  costly: "a cost, but no mistake",
  rough: "a rough cost, until you open it",
  forced: "in riichi",
  unjudged: "disconnected: not judged",
});
const RANKS = marked(["1st", "2nd", "3rd", "4th"]);

/** @param {Step} step */
function barOf(step) {
  if (step.kind === "forced") return "forced";
  if (!step.entry.judged) return "unjudged";
  if (isRough(step)) return "rough";
  return isMistake(step) ? "mistake" : "costly";
}

/** @param {Step[]} steps of one turn. Its bar stands for a mistake, or else for the costliest. */
const foremost = (steps) =>
  steps
    .toReversed()
    .sort((a, b) => Number(isMistake(b)) - Number(isMistake(a)) || costOf(b) - costOf(a))[0];

/** @param {Findings} found */
const scaleOf = ({ steps }) => Math.max(LEAST_SCALE, ...steps.map(costOf));

/** @type {(labelled: any, bar: any) => boolean} A label of four digits is three bars wide. */
const covers = (labelled, bar) =>
  labelled.isLabelled && Math.abs(labelled.turn - bar.turn) <= (labelled.cost < 1000 ? 1 : 2);

/** @type {(found: Findings, round: number) => any[]} */
function barsOf(found, round) {
  const steps = found.steps.filter((step) => step.round === round && step.kind !== "end");
  const scale = scaleOf(found);
  const bars = [...Map.groupBy(steps, ({ turn }) => turn).values()].map((inTurn) => {
    const step = foremost(inTurn);
    const [kind, cost] = [barOf(step), costOf(step)];
    const isKnown = cost > 0 && kind !== "rough";
    return {
      kind,
      cost,
      height: Math.round((100 * cost) / scale),
      place: step.place,
      turn: step.turn,
      name: joined(title(step), isKnown && t("cost: {points}", { points: points(cost, "~") })),
      hasDealtIn: inTurn.some(({ entry }) => entry.dealt_in),
      isTall: isKnown && (kind === "mistake" || cost >= TALL * scale),
      isLabelled: false,
    };
  });
  for (const bar of bars.toSorted((a, b) => b.cost - a.cost))
    bar.isLabelled = bar.isTall && !bars.some((other) => covers(other, bar));
  return bars;
}

/** @type {(bar: any, round: number, reading: Reading) => Element} */
function column(bar, round, { chosen, go }) {
  const label = bar.isLabelled && el("b", {}, `~${number(bar.cost)}`);
  const filled = el("span", { class: bar.kind }, label);
  if (bar.cost) filled.style.height = `max(${bar.height}%, 2px)`;
  const foot = el(
    "small",
    { class: bar.hasDealtIn && "dealt-in" },
    bar.hasDealtIn ? "✕" : bar.turn,
  );
  const node = button([div("track", filled), foot], () => go(bar.place), {
    title: bar.name,
    "aria-label": bar.name,
    "data-key": `turn-${round}.${bar.turn}`,
  });
  return live(node, () => {
    const isChosen = chosen()?.round === round && chosen()?.turn === bar.turn;
    node.setAttribute("aria-current", String(isChosen));
    node.tabIndex = isChosen ? 0 : -1;
  });
}

/** @type {(scores: number[], seat: number) => string} A tie goes to the earlier seat. */
const rankOf = (scores, seat) =>
  t(
    RANKS[
      scores.filter(
        (score, at) => score - scores[seat] > 0 || (score === scores[seat] && at < seat),
      ).length
    ],
  );

/** @type {(round: number, reading: Reading) => unknown} */
function roundParts(round, reading) {
  const { found, go } = reading;
  const [played, seat] = [found.rounds[round - 1], Number(found.seat)];
  const { says, scores, change } = played.result;
  const trend = change && (change > 0 ? "gained" : "lost");
  const outcome = [
    el("strong", {}, played.name),
    el(
      "span",
      { class: "score" },
      scores && [
        el("strong", { class: trend || null }, number(scores[seat])),
        ` · ${rankOf(scores, seat)}`,
      ],
    ),
    el("span", { class: "says" }, withTiles(says, found.match?.names)),
  ];
  return [
    button(outcome, () => go(`${round}.end`), { class: "outcome", "data-key": `end-${round}` }),
    dealIn(played.deal_in, found),
    region(
      () => barsOf(found, round),
      (/** @type {any[]} */ bars) => bars.map((bar) => column(bar, round, reading)),
      div("turns"),
    ),
  ];
}

/** @param {Findings} found */
function standings(found) {
  /** @type {number[] | null} */
  const scores = found.rounds.at(-1).result.scores;
  if (!scores) return null;
  const row = (/** @type {number} */ seat) =>
    el(
      "li",
      { class: seat === found.seat && "best" },
      el("span", {}, `${rankOf(scores, seat)} · ${found.nameOf(seat)}`),
      el("strong", {}, number(scores[seat])),
    );
  const ranked = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
  return [
    el("h3", {}, t("Scores after the last round")),
    el("ol", { class: "actions" }, ranked.map(row)),
  ];
}

/** @param {boolean} hasUnjudged */
const barLegend = (hasUnjudged) => [
  Object.entries(BARS)
    .filter(([kind]) => hasUnjudged || kind !== "unjudged")
    .map(([kind, words]) => el("span", {}, el("i", { class: `swatch ${kind}` }), t(words))),
  el("span", {}, el("b", { class: "dealt-in" }, "✕"), t("deal-in")),
];

/** @param {Reading} reading */
export function story(reading) {
  const { found } = reading;
  const count = found.match?.rounds.length ?? 0;
  const round = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    region(
      () => at < found.rounds.length,
      (/** @type {boolean} */ hasCome) => hasCome && roundParts(at + 1, reading),
      div("stack tight round"),
    );
  return el(
    "div",
    { class: "stack tight", id: "story" },
    el("h2", {}, t("Round by round")),
    quiet(t("A bar is the points that a turn's costliest choice lost. Tap a bar or a round.")),
    region(() => found.steps.some(({ entry }) => entry.judged === false), barLegend, div("legend")),
    Array.from({ length: count }, round),
    region(
      () => found.rounds.length === count,
      (/** @type {boolean} */ isOver) => isOver && standings(found),
    ),
  );
}
