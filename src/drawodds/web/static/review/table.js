// @ts-check
// The tiles of one step: a hand, and the four seats, with a legend of the marks that they carry.

import { div, el } from "../dom.js";
import { marked, number, t } from "../language.js";
import { inlineTile } from "../mahjong/figures.js";
import { tile } from "../mahjong/tiles.js";
import { without } from "../parts.js";

/** @typedef {import("./findings.js").Findings} Findings */
/** @typedef {import("./steps.js").Step} Step */

const MARKS = marked({
  thrown: "thrown",
  advised: "best",
  drawn: "just drawn",
  offered: "on offer",
  winning: "winning tile",
  declared: "riichi tile",
  called: "taken by a call",
});
const SIDES = marked(["You", "Right", "Across", "Left"]);

/** @type {(name: string, marks: Record<string, unknown>) => Element} */
const placed = (name, marks) =>
  el(
    "span",
    { class: ["placed", ...Object.keys(marks).filter((mark) => marks[mark])].join(" ") },
    tile(name),
  );

/** @param {any} river */
const meldsOf = ({ melds, closed }) =>
  melds.map((/** @type {string[]} */ tiles, /** @type {number} */ at) =>
    el("span", { class: closed.includes(at) ? "meld closed" : "meld" }, tiles.map(tile)),
  );

/** @type {(tiles: Element[], river: any) => Element} */
const handBox = (tiles, river) => div("whole-hand", div("concealed", tiles), meldsOf(river));

/**
 * @param {any} scene
 * @param {number} seat
 * @param {string} [discard]
 * @param {string[]} [best]
 */
export function playersHand({ tiles, drawn, offered, rivers }, seat, discard = "", best = []) {
  /** @type {string[]} */
  const held = drawn ? [...without(tiles, drawn), drawn] : tiles;
  const concealed = held.map((name, at) =>
    placed(name, {
      drawn: drawn && at === held.length - 1,
      thrown: at === held.lastIndexOf(discard),
      advised: best.includes(name) && at === held.lastIndexOf(name),
    }),
  );
  if (offered) concealed.push(placed(offered, { offered }));
  return handBox(concealed, rivers[seat]);
}

/** @type {(tiles: string[], winning: string | null, river: any) => Element} */
export const winningHand = (tiles, winning, river) =>
  handBox(
    [...tiles.map((name) => placed(name, {})), ...(winning ? [placed(winning, { winning })] : [])],
    river,
  );

/** @type {(step: Step, found: Findings) => Element} The player sits last. */
export function seats({ entry: { scene, scores, loser, tile: winningTile } }, found) {
  const box = (/** @type {number} */ after) => {
    const seat = (Number(found.seat) + after) % SIDES.length;
    const river = scene.rivers[seat];
    const marks = (/** @type {string} */ name, /** @type {number} */ at) => {
      const isLast = at === river.tiles.length - 1;
      return {
        called: river.called.includes(at),
        declared: at === river.riichi,
        offered: isLast && scene.by === SIDES[after].toLowerCase(),
        winning: isLast && seat === loser && name === winningTile,
      };
    };
    return div(
      after ? "seat" : "seat mine",
      div(
        "seat-name",
        inlineTile(river.wind),
        el("span", {}, found.nameOf(seat)),
        el("span", { class: "side" }, t(SIDES[after])),
      ),
      div(
        "row",
        scores && el("strong", {}, number(scores[seat])),
        river.riichi !== null && el("span", { class: "badge estimate" }, t("riichi")),
      ),
      div(
        "river",
        river.tiles.map((/** @type {string} */ name, /** @type {number} */ at) =>
          placed(name, marks(name, at)),
        ),
      ),
      div("row", meldsOf(river)),
    );
  };
  return div("seats", [1, 2, 3, 0].map(box));
}

/** @param {Element[]} parts Only the marks among them are explained. */
export const tileLegend = (...parts) =>
  div(
    "legend",
    Object.entries(MARKS)
      .filter(([mark]) => parts.some((part) => part.querySelector(`.placed.${mark}`)))
      .map(([mark, words]) => el("span", {}, el("i", { class: `blank-tile ${mark}` }), t(words))),
  );
