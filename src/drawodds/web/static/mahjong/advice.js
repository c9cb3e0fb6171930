// Best play for a mahjong hand: the discards ranked, and the curve of winning.

import { lineChart } from "../chart.js";
import { button, div, el, quiet, redraw } from "../dom.js";
import { number, percent, t } from "../language.js";
import { heading } from "../parts.js";
import { helpfulTiles } from "./prospects.js";
import { tile } from "./tiles.js";

const CURVES = 3;

const joined = (...facts) => facts.filter(Boolean).join(" · ");
const mark = (hand) => (hand.estimate ? "~" : "");
const chance = (hand) => mark(hand) + percent(hand.win_by.at(-1), 2);
const isScored = (hand) => hand.points != null;
const value = (hand) =>
  isScored(hand) ? t("mj.points", { points: mark(hand) + number(hand.points) }) : chance(hand);
const distance = (hand) => t(hand.distance === 0 ? "mj.ready" : "mj.distance", hand);
const expected = (key, hand, digits) =>
  hand.expected_draws > 0 && t(key, { draws: mark(hand) + number(hand.expected_draws, digits) });

function within(hand) {
  const draws = hand.win_by.length;
  const span = t(draws === 1 ? "mj.withinOne" : "mj.within", { draws });
  return isScored(hand) ? t("mj.onAverage", { span }) : span;
}

// The result's own values are each the best over all discards, so they may mix several.
const bestOf = (result) => result.discards?.[0] ?? result;

const bestDiscard = ({ best }) => best?.length > 0 && t("mj.bestDiscard", { names: best.join(" / ") });

/** The answer in one line. */
export function headline(result) {
  const best = bestOf(result);
  if (!best.win_by) return joined(distance(best), t("mj.overBudget"));
  const figure = best.distance === 0 ? t("mj.ready") : `${value(best)} ${within(best)}`;
  return joined(bestDiscard(result), figure);
}

function summary(result, method) {
  const best = bestOf(result);
  const winChance = best.win_by && isScored(best) && t("mj.winChance", { chance: chance(best) });
  return [
    heading(t("mj.bestPlay"), best.estimate),
    div(
      "figure-head",
      best.win_by
        ? [el("span", { class: "big" }, value(best)), quiet(within(best))]
        : quiet(t("mj.overBudget")),
    ),
    quiet(joined(distance(best), expected("mj.expected", best, 2), t("mj.wall", result))),
    quiet(joined(bestDiscard(result), winChance) || "\u00a0"),
    el("p", { class: "quiet", id: "method" }, t(`mj.play.${method}`, result)),
  ];
}

function discardFacts(discard) {
  if (discard.distance === null) return quiet(t("mj.hopeless"));
  if (!discard.win_by) return [quiet(distance(discard)), quiet(t("mj.overBudget"))];
  const pace = isScored(discard) ? chance(discard) : expected("mj.expectedShort", discard, 1);
  return [
    el("strong", {}, value(discard)),
    quiet(joined(distance(discard), pace)),
    discard.floor && quiet(`${t("mj.floor")} ${value(discard.floor)}`),
  ];
}

function chart(result) {
  const curve = (name, { win_by: chances }, reference = false) => ({
    name,
    reference,
    points: chances.map((each, at) => [at + 1, each]),
  });
  const best = bestOf(result);
  if (!best.win_by || best.distance === 0) return null;
  const curves = (result.discards ?? [result])
    .filter((hand) => hand.win_by)
    .slice(0, CURVES)
    .map((hand) => curve(t(hand.card ? "mj.discard" : "mj.bestPlay", { name: hand.card }), hand));
  if (best.floor) curves.push(curve(t("mj.floor"), best.floor, true));
  return lineChart(curves, { xLabel: t("mj.drawsAxis") });
}

function discardRow(discard, isFirst, onTurn) {
  const facts = div("discard-facts");
  const control = button(tile(discard.card), (event) => onTurn(event, discard.card), {
    class: "tile-button",
    "aria-label": t("mj.playDiscard", { name: discard.card }),
    "data-key": `discard-${discard.card}`,
  });
  return { facts, node: el("li", {}, control, facts, helpfulTiles(discard, isFirst)) };
}

/**
 * The exact answer lays out all that can be clicked. `fill` writes the figures into that layout,
 * so a later estimate moves nothing; what changes in height comes last.
 */
export function advice(exact, { commands, onTurn }) {
  const [top, bottom] = [div("stack tight play-summary"), div("stack")];
  const rows = new Map(
    exact.discards?.map((each, at) => [each.card, discardRow(each, at === 0, onTurn)]),
  );
  const list = el("ol", { class: "discards" }, ...[...rows.values()].map((row) => row.node));
  let ranked = [];
  const putBestFirst = () => {
    list.append(...ranked);
    sort.disabled = true;
  };
  const sort = button(t("mj.sort"), putBestFirst, { class: "chip" });
  const draw = button(t("mj.drawTile"), onTurn, { class: "primary", "data-key": "draw" });
  const moves = exact.discards
    ? [div("row", el("h3", {}, t("mj.clickDiscard")), sort), list]
    : [div("row", draw), helpfulTiles(exact, true)];

  function fill(result, method, ...remarks) {
    redraw(top, summary(result, method));
    ranked = (result.discards ?? []).map((discard) => {
      const { node, facts } = rows.get(discard.card);
      redraw(facts, discardFacts(discard));
      node.classList.toggle("best", result.best.includes(discard.card));
      return node;
    });
    sort.disabled = ranked.every((node, at) => node === list.children[at]);
    const model = quiet(t(isScored(bestOf(result)) ? "mj.scoredModel" : "mj.model"));
    redraw(bottom, remarks, chart(result), model);
  }

  return { nodes: [top, div("stack tight", moves), commands, bottom], fill };
}
