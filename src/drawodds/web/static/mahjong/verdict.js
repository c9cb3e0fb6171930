// @ts-check
// The one decision that a position turns on, and the answers to another player's discard.

import { button, div, el, quiet } from "../dom.js";
import { marked, percent, t } from "../language.js";
import { distance, joined, mark, meldTiles, points, risk, withTiles } from "./figures.js";
import { yakuOf } from "./prospects.js";
import { tile } from "./tiles.js";

/** @typedef {import("./figures.js").Figures} Figures */
/** @typedef {(event: MouseEvent, call: Figures) => void} OnCall */

export const ACTIONS = marked({
  push: "Push",
  fold: "Fold",
  declare: "Declare riichi",
  silent: "Stay silent",
  pass: "Let it pass",
  pon: "Pon",
  chi: "Chi",
  ron: "Ron",
});
const SENTENCES = marked({
  push: "Push with {discard}: {best}, against {other} for folding with {instead}.",
  fold: "Fold with {discard}: {best}, against {other} for pushing with {instead}.",
  pass: "Let {tile} pass: {best}, against {other} for calling it.",
  pon: "Pon {tile}, and throw {discard}: {best}, against {other} for passing.",
  chi: "Chi {tile}, and throw {discard}: {best}, against {other} for passing.",
});
// Pushing and folding begin with the same discard.
const ONE_TILE = marked({
  push: "Push with {discard}, which is also your safest tile: {best}, against {other} for folding after it.",
  fold: "Fold with {discard}: {best}, against {other} for playing on after it.",
});
const NO_WIN = marked({
  furiten: "You cannot win on {tile}: you are in furiten, having thrown one of your waits.",
  "no yaku": "You cannot win on {tile}: the hand has no yaku, unless you have declared riichi.",
});

/** @param {Figures} riichi */
export function declaring({ declare, declared, free }) {
  if (free === null) return t("Riichi: declare it, since this method keeps the wait.");
  const values = { declared: points(declared, "~"), free: points(free, "~") };
  return declare
    ? t("Declare riichi: {declared}, against {free} if silent.", values)
    : t("Stay silent: {free}, against {declared} with riichi.", values);
}

/** @type {(worth: number | null, chance: number | null, sign: string) => string} */
function figure(worth, chance, sign) {
  if (typeof worth === "number") return points(worth, sign);
  if (typeof chance !== "number") return t("no value");
  return t("{chance} to win", { chance: sign + percent(chance, 1) });
}

/** @param {Figures} result */
function sentence(result) {
  const { verdict, offered, calls = [] } = result;
  const { best, other } = verdict;
  if (best.action === "ron") {
    const { win } = calls[0];
    if (!win) return t("Ron: win on {tile}.", { tile: offered });
    const score = { ...win, tile: offered, worth: points(win.points, ""), yaku: yakuOf(win) };
    return t("Ron: win on {tile}, for {worth} ({han} han, {fu} fu: {yaku}).", score);
  }
  if (!other) return t("Let {tile} pass: the hand cannot call it.", { tile: offered });
  if (!(best.action in SENTENCES)) return declaring((result.discards?.[0] ?? result).riichi);
  const sign = [result, ...calls].some(mark) ? "~" : "";
  const isStuck = best.action !== "pass" && !best.discard;
  const isOneTile = best.action in ONE_TILE && best.discard === other.discard;
  return t((isOneTile ? ONE_TILE : SENTENCES)[best.action], {
    tile: offered,
    discard: isStuck ? t("any tile") : best.discard,
    instead: other.discard,
    best: figure(best.points, best.chance, sign),
    other: figure(other.points, other.chance, sign),
  });
}

/** @param {Figures} result */
export const verdictLines = (result) =>
  result.verdict &&
  el(
    "div",
    { id: "decision" },
    el("p", {}, el("strong", {}, withTiles(sentence(result)))),
    result.no_win && el("p", {}, withTiles(t(NO_WIN[result.no_win], { tile: result.offered }))),
  );

/** @type {(call: Figures, onCall: OnCall, key: string) => Element} */
function callButton(call, onCall, key) {
  const onclick = (/** @type {MouseEvent} */ event) => onCall(event, call);
  if (!call.meld) return button(t(ACTIONS.pass), onclick, { class: "chip", "data-key": key });
  return button(meldTiles(call.meld).map(tile), onclick, {
    class: "meld",
    "aria-label": t("Call {name}", { name: `[${call.meld}]` }),
    "data-key": key,
  });
}

/** @type {(result: Figures, onCall: OnCall) => { text: unknown, actions: unknown }} */
export function callHeadline({ offered, calls: [best] }, onCall) {
  return {
    text: el("span", {}, withTiles(`${offered} ${t(ACTIONS[best.call])}`)),
    actions: best.meld && callButton(best, onCall, "best-call"),
  };
}

/** @type {(result: Figures, onCall: OnCall) => unknown} */
export function callList({ calls = [] }, onCall) {
  /** @type {(call: Figures, at: number) => Element} */
  const row = (call, at) =>
    el(
      "li",
      { class: at === 0 && "best" },
      call.call === "ron"
        ? el("strong", {}, t(ACTIONS.ron))
        : callButton(call, onCall, `take-${at}`),
      div(
        "discard-facts",
        el(
          "strong",
          {},
          call.call === "ron"
            ? call.win && points(call.win.points, "")
            : figure(call.points, call.win_by?.at(-1), mark(call)),
        ),
        call.call !== "ron" &&
          quiet(
            withTiles(
              joined(
                call.meld && t(ACTIONS[call.call]),
                call.discard && t("Discard {name}", { name: call.discard }),
                "danger" in call && t("deals in {danger}", { danger: risk(call.danger) }),
                distance(call),
              ),
            ),
          ),
      ),
    );
  return (
    calls.length > 1 && [
      el("h3", {}, t("Click a call to take it.")),
      el("ol", { class: "calls" }, calls.map(row)),
    ]
  );
}
