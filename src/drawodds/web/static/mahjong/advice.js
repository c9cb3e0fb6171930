// Best play for a mahjong hand: the discards ranked, and the curve of winning.

import { lineChart } from "../chart.js";
import { button, div, el, quiet } from "../dom.js";
import { number, percent, t } from "../language.js";
import { commandBox, heading } from "../parts.js";
import { tile } from "./tiles.js";

const CURVES = 3;

const mark = (hand) => (hand.estimate ? "~" : "");
const curve = (name, chances, reference = false) => ({
  name,
  reference,
  points: chances.map((chance, at) => [at + 1, chance]),
});

const close = (one, other) => Math.abs(one - other) <= 1e-11 * Math.max(one, other);

/** The names of the discards that are as good as the first. */
function tied(discards) {
  const [best] = discards;
  return discards
    .filter(
      (each) =>
        each.distance === best.distance &&
        each.win_by &&
        close(each.win_by.at(-1) ?? 0, best.win_by.at(-1) ?? 0) &&
        close(each.expected_draws, best.expected_draws),
    )
    .map((each) => each.card);
}

/** `pending` means that an estimate with detours is still to come. */
export function advice(result, options, { pending, onDiscard, onDraw }) {
  const title = heading(t("bestPlay"), result.estimate);
  if (result.distance === null)
    return [title, el("p", {}, t("cannotWin")), commandBox("play", options)];
  if (result.distance === 0 && !result.discards?.length) {
    return [
      title,
      el("p", { class: "big" }, t(result.goal === "ready" ? "alreadyReady" : "won")),
      commandBox("play", options),
    ];
  }
  if (result.win_by === null) {
    const facts = `${t("distanceOnly", result)} · ${t("overBudget")}`;
    return [title, el("p", {}, facts), commandBox("play", options)];
  }
  // The result's own values are each the best over all discards, so they may mix several.
  const best = result.discards?.[0] ?? result;
  const known = result.discards?.filter((discard) => discard.win_by).slice(0, CURVES);
  const curves = known?.map((discard) =>
    curve(t("discard", { name: discard.card }), discard.win_by),
  ) ?? [curve(t("bestPlay"), result.win_by)];
  if (best.floor) curves.push(curve(t("floor"), best.floor.win_by, true));
  const expected = mark(best) + number(best.expected_draws, 2);
  return [
    title,
    div(
      "stack tight",
      div(
        "figure-head",
        el("span", { class: "big" }, mark(best) + percent(best.win_by.at(-1), 2)),
        quiet(t("winWithin", { draws: result.win_by.length })),
      ),
      quiet(t("summary", { distance: best.distance, expected, wall: result.wall })),
      result.discards && quiet(t("bestDiscard", { names: tied(result.discards).join(" / ") })),
      el(
        "p",
        { class: "quiet", id: "method" },
        pending ? t("searching") : t(`play.${result.play}`, result),
      ),
    ),
    result.setup.notes.map((note) => quiet(note)),
    lineChart(curves, { xLabel: t("drawsAxis") }),
    result.discards
      ? div(
          "stack tight",
          el("h3", {}, t("clickDiscard")),
          el(
            "ol",
            { class: "discards" },
            result.discards.map((each) => discardRow(each, onDiscard)),
          ),
        )
      : div(
          "stack tight",
          el("h3", {}, t("useful")),
          useful(result),
          div("row", button(t("drawTile"), onDraw, { class: "primary", "data-key": "draw" })),
        ),
    quiet(t("model")),
    commandBox("play", options),
  ];
}

function useful(hand) {
  const count = Object.values(hand.useful).reduce((sum, copies) => sum + copies, 0);
  return div(
    "useful",
    Object.keys(hand.useful).map(tile),
    el("span", { class: "quiet" }, t("copies", { count })),
  );
}

function discardRow(discard, onDiscard) {
  const { card, distance, win_by: chances, expected_draws: expected } = discard;
  let facts;
  if (distance === null) facts = quiet(t("hopeless"));
  else if (chances === null)
    facts = [quiet(t("distanceOnly", { distance })), quiet(t("overBudget"))];
  else {
    facts = [
      el("strong", {}, mark(discard) + percent(chances.at(-1), 2)),
      discard.floor && quiet(`${t("floor")} ${percent(discard.floor.win_by.at(-1), 2)}`),
      quiet(t("discardFacts", { distance, expected: mark(discard) + number(expected, 1) })),
    ];
  }
  const attributes = {
    class: "tile-button",
    "aria-label": t("discardAndDraw", { name: card }),
    "data-key": `discard-${card}`,
  };
  return el(
    "li",
    {},
    button(tile(card), () => onDiscard(card), attributes),
    div("", facts),
    useful(discard),
  );
}
