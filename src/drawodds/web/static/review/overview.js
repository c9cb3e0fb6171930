// @ts-check
// A review as a whole: the cost of each turn, the mistakes, and the luck.

import { bar } from "../chart.js";
import { button, div, el, quiet } from "../dom.js";
import { marked, number, t } from "../language.js";
import { withTiles } from "../mahjong/figures.js";
import { heading } from "../parts.js";
import { title } from "./decision.js";

/** @typedef {import("./view.js").Step} Step */
/** @typedef {(step: Step) => void} Go */

const MEASURES = marked({
  shanten: "starting shanten, summed",
  useful: "useful tiles drawn",
  riichi: "riichi won",
  deal_in: "deal-ins to a riichi",
});
marked(["lucky", "usual", "unlucky"]); // as the library names them

/** @type {(step: Step) => string} */
const withCost = (step) =>
  step.decision.cost === null
    ? title(step)
    : t("{title}: {card} cost {points} points", {
        title: title(step),
        card: step.decision.discard,
        points: `~${number(step.decision.cost)}`,
      });

/** @type {(steps: Step[], chosen: Step | undefined, go: Go) => unknown} */
function costChart(steps, chosen, go) {
  const most = Math.max(...steps.map(({ decision }) => decision.cost), 1);
  const column = (/** @type {Step} */ step) => {
    const { cost, mistake, excuse } = step.decision;
    const filled = el("span", { class: mistake ? "mistake" : excuse && "excused" });
    filled.style.height = `${(100 * cost) / most}%`;
    return button(filled, () => go(step), {
      title: withCost(step),
      "aria-label": withCost(step),
      "aria-current": String(step === chosen),
      "data-key": `turn-${step.place}`,
      tabindex: step === chosen ? 0 : -1,
    });
  };
  const rounds = Map.groupBy(steps, ({ place }) => place.split(".")[0]).values();
  return [
    el("h3", {}, t("The cost of each turn, up to {points} points", { points: number(most) })),
    div(
      "costs",
      [...rounds].map((own) => [quiet(own[0].round), div("turns", own.map(column))]),
    ),
    quiet(t("Red is a mistake. Grey has a reason that the points leave out.")),
  ];
}

/** @param {any[]} luck */
function luckTable(luck) {
  /** @type {(tag: string, cells: string[]) => Element} */
  const row = (tag, cells) => el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  const figures = (/** @type {any} */ own) =>
    row("td", [
      t(MEASURES[own.name]),
      String(own.chances),
      String(own.happened),
      `~${number(own.expected, 1)}`,
      t(own.verdict),
    ]);
  return el(
    "table",
    { class: "wraps", id: "luck" },
    row("th", [t("luck"), t("chances"), t("happened"), t("expected"), ""]),
    luck.filter(({ chances }) => chances).map(figures),
  );
}

/** @type {(found: import("./view.js").Found, steps: Step[], chosen: Step | undefined, go: Go) => unknown} */
export function overview({ match, rounds, luck }, steps, chosen, go) {
  const [done, all] = [rounds.length, match?.rounds.length ?? 0];
  const mistakes = steps
    .filter(({ decision }) => decision.mistake)
    .sort((a, b) => b.decision.cost - a.decision.cost);
  const counts = { mistakes: mistakes.length, discards: steps.length, done, all };
  const jump = (/** @type {Step} */ step) =>
    button(withTiles(withCost(step)), () => go(step), {
      class: "jump",
      "data-key": `mistake-${step.place}`,
    });
  return [
    heading(t("Mistakes: {mistakes}, in {discards} discards", counts), true),
    !luck && div("stack tight", bar(done / all), quiet(t("Rounds done: {done} of {all}", counts))),
    div("stack tight", mistakes.map(jump)),
    steps.length > 0 && div("stack tight", costChart(steps, chosen, go)),
    luck && luckTable(luck),
    rounds[0]?.setup.notes.map((/** @type {string} */ note) => quiet(note)),
  ];
}
