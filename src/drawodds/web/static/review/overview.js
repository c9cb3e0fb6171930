// @ts-check
// A review as a whole: the choices that cost most, the mistakes, the story and the luck.

import { region } from "../ask/controls.js";
import { bar } from "../chart.js";
import { button, div, el, quiet } from "../dom.js";
import { marked, t } from "../language.js";
import { withTiles } from "../mahjong/figures.js";
import { heading } from "../parts.js";
import { FEWEST_LED } from "./findings.js";
import { title } from "./steps.js";
import { story } from "./story.js";

/** @typedef {import("./findings.js").Findings} Findings */
/** @typedef {import("./story.js").Reading} Reading */

const MOST_LED = 5;
const KINDS = marked({
  decisions: "discards",
  calls: "calls and passes",
  declarations: "riichi choices",
});

/** @param {Findings} found The mistakes, costliest first, and other costs if those are too few. */
function costliest({ steps }) {
  const costly = steps
    .flatMap((step) => step.choices.map((choice) => ({ step, ...choice })))
    .filter(({ deep, cost }) => deep && cost > 0)
    .sort((a, b) => b.mistake - a.mistake || b.cost - a.cost);
  return costly
    .filter(({ mistake }, at) => mistake || at < FEWEST_LED)
    .map(({ step, says, mistake }) => ({ place: step.place, where: title(step), says, mistake }));
}

/** @type {(choices: any[], go: Reading["go"]) => unknown} */
function jumps(choices, go) {
  const buttons = choices.map(({ place, where, says, mistake }, at) =>
    button([el("strong", {}, where), el("span", {}, withTiles(says))], () => go(place), {
      class: mistake ? "jump blamed" : "jump",
      "data-key": `costly-${at}`,
    }),
  );
  const more = buttons.splice(MOST_LED);
  const summary = el("summary", {}, t("More mistakes: {count}", { count: more.length }));
  return [buttons, more.length > 0 && el("details", {}, summary, div("stack tight", more))];
}

/** @param {Findings} found */
const tallies = ({ rounds }) =>
  Object.entries(KINDS).map(([kind, words]) => {
    const judged = rounds.flatMap((played) => played[kind]).filter((each) => each.judged);
    return { words, count: judged.filter(({ mistake }) => mistake).length, all: judged.length };
  });

/** @param {any} counted */
const tally = ({ words, count, all }) =>
  el("p", {}, el("strong", {}, t("{count} of {all}", { count, all })), " ", t(words));

/** @param {{ done: number, all: number }} rounds */
const progress = ({ done, all }) =>
  done < all && [bar(done / all), quiet(t("Rounds done: {done} of {all}", { done, all }))];

/** @param {string[]} sentences */
const luck = (sentences) =>
  sentences.length > 0 && [
    el("h2", {}, t("Luck")),
    el(
      "ul",
      { id: "luck" },
      sentences.map((says) => el("li", {}, withTiles(says))),
    ),
  ];

/** @param {Reading} reading Each part is drawn again only when what it shows has changed. */
export function overview(reading) {
  const { found, go } = reading;
  return [
    heading(t("What cost most"), true),
    region(() => ({ done: found.rounds.length, all: found.match?.rounds.length }), progress),
    region(
      () => [costliest(found), Boolean(found.luck)],
      (/** @type {[any[], boolean]} */ [choices, isOver]) =>
        choices.length ? jumps(choices, go) : isOver && quiet(t("No choice stood out as costly.")),
    ),
    div(
      "stack tight",
      el("h3", {}, t("Mistakes")),
      region(
        () => tallies(found),
        (/** @type {any[]} */ counts) => counts.map(tally),
        el("div", { id: "tallies" }),
      ),
    ),
    region(
      () => [...found.notes],
      (/** @type {string[]} */ notes) => notes.map((note) => quiet(note)),
      el("div", { class: "stack tight", id: "review-notes" }),
    ),
    story(reading),
    region(() => (found.luck ?? []).filter(({ chances }) => chances).map(({ says }) => says), luck),
  ];
}
