// @ts-check
// The Review view: give the log of a riichi game, pick a player, and step through their discards.

import { refresh, region } from "../ask/controls.js";
import { fileBox } from "../ask/deck.js";
import { button, div, el, quiet, redraw } from "../dom.js";
import { language, t } from "../language.js";
import { outputPanel } from "../output.js";
import { commandBox, errorBox, linkButton } from "../parts.js";
import { Latest, request } from "../server.js";
import { Work } from "../work.js";
import { decisionParts, title } from "./decision.js";
import { overview } from "./overview.js";

/** @typedef {{ round: string, place: string, decision: any }} Step `place` is as in the state */
/**
 * What has come so far for one log and seat.
 * @typedef {object} Found
 * @property {string} key
 * @property {{ names: string[], rounds: string[] }} [match]
 * @property {any[]} rounds each a review of one
 * @property {any[]} [luck]
 */

const TYPING_MILLISECONDS = 400;

export const work = new Work("review", {
  blank: { gameLog: "", seat: "", at: "" },
  always: [],
});

/** @type {Found} It outlives the view, so that Back from the Mahjong view repeats no work. */
let found = { key: "", rounds: [] };

/** @param {string} gameLog */
export const withLog = (gameLog) => ({ gameLog, seat: null, at: null });

/** @type {(log: string, signal: AbortSignal) => Promise<any>} */
export const readMatch = (log, signal) =>
  request("/page/match", { log }, signal, { log: t("Log") });

/** @returns {Step[]} */
const stepsSoFar = () =>
  found.rounds.flatMap(({ rounds: [{ name, decisions }] }, at) =>
    decisions.map((/** @type {any} */ decision) => ({
      round: name,
      place: `${at + 1}.${decision.turn}`,
      decision,
    })),
  );

/** @param {{ signal: AbortSignal }} frame */
export function open({ signal: leaving }) {
  const [latest, output] = [new Latest(leaving), outputPanel()];
  const { get, set, undoButton } = work.show(draw);
  const [fault, summary] = [el("div", { id: "log-error" }), div("stack")];
  const labels = { log: t("Log"), seat: t("Player") };
  const keyNow = () => JSON.stringify([get().gameLog, get().seat, language()]);
  const seatNow = () => (/^[0-3]$/.test(get().seat) ? Number(get().seat) : null);
  const go = (/** @type {Step} */ step) => set({ at: step.place }, { undoable: false });
  let [asked, shown, hasFailed] = ["", "", false];

  function draw() {
    if (found.key !== keyNow()) {
      const isSameLog = found.key && JSON.parse(found.key)[0] === get().gameLog;
      found = { key: keyNow(), rounds: [], match: isSameLog ? found.match : undefined };
    }
    if (asked !== found.key) {
      [asked, hasFailed] = [found.key, false];
      redraw(fault);
      latest.run(fetchAll, refuse);
    }
    refresh(form);
    show();
  }

  /** @param {any} refusal */
  function refuse(refusal) {
    hasFailed = true;
    const again = () => {
      asked = "";
      draw();
    };
    const retry = !refusal.argument && div("row", button(t("Try again"), again));
    redraw(fault, div("stack tight", errorBox(refusal), retry));
    show();
  }

  /** @param {AbortSignal} signal */
  async function fetchAll(signal) {
    const [own, log, seat] = [found, get().gameLog, seatNow()];
    if (!log.trim()) return;
    if (!own.match) await new Promise((resolve) => setTimeout(resolve, TYPING_MILLISECONDS));
    signal.throwIfAborted();
    const match = own.match ?? (await readMatch(log, signal));
    own.match = match;
    draw();
    if (seat === null) return;
    while (own.rounds.length < match.rounds.length) {
      const round = own.rounds.length + 1;
      own.rounds.push(await request("/api/review", { log, seat, round }, signal, labels));
      show();
    }
    own.luck ??= (await request("/page/luck", { log, seat }, signal, labels)).luck;
    show();
  }

  /** @param {Step[]} steps */
  function whyNone(steps) {
    if (hasFailed) return t("The game was not reviewed. See the message under the log.");
    if (!get().gameLog.trim()) return t("Give a log to begin.");
    if (found.match && seatNow() === null) return t("Pick a player.");
    return found.luck && !steps.length ? t("This player made no discard.") : "";
  }

  function show() {
    const steps = stepsSoFar();
    const wanted = steps.find(({ place }) => place === get().at);
    const step = wanted ?? (!get().at || found.luck || hasFailed ? steps[0] : undefined);
    const choose = (/** @type {Step} */ own) => {
      go(own);
      if (matchMedia("(max-width: 56rem)").matches) output.reveal();
    };
    const isWanted = found.match && seatNow() !== null && (steps.length || !hasFailed);
    redraw(summary, isWanted && overview(found, steps, step, choose));
    if (!step) {
      shown = "";
      return whyNone(steps) ? output.showInstead(whyNone(steps)) : output.working();
    }
    const moves = stepButtons(steps, step, go);
    // Showing the panel again for nothing would drop a click that is under way.
    const now = JSON.stringify([found.key, step.place, moves.map(({ disabled }) => disabled)]);
    if (now === shown) return;
    shown = now;
    const seat = Number(seatNow());
    output.show(
      { text: title(step), actions: moves },
      decisionParts(step, seat, found.match?.names ?? []),
      commandBox("review", { log: get().gameLog, seat }),
    );
  }

  /** @param {[string[] | undefined, string]} state */
  const players = ([names, seat]) =>
    names && [
      el("h3", {}, labels.seat),
      div(
        "players",
        names.map((name, at) =>
          button(name || t("seat {seat}", { seat: at }), () => set({ seat: `${at}`, at: null }), {
            class: `${at}` === seat && "primary",
            "aria-pressed": String(`${at}` === seat),
            "data-key": `seat-${at}`,
          }),
        ),
      ),
    ];
  const log = {
    get: () => get().gameLog,
    set: (/** @type {string} */ gameLog, { typed = false } = {}) =>
      set(withLog(gameLog), { typing: typed ? "gameLog" : null }),
  };
  const logBox = { id: "gameLog", rows: 3, placeholder: "https://tenhou.net/6/#json=…" };
  const form = el(
    "section",
    { class: "panel stack" },
    div(
      "row",
      undoButton,
      button(t("Clear"), () => log.set("")),
      linkButton(),
    ),
    div(
      "stack tight",
      fileBox(log, t("Paste a riichi log or its link, or drop its file here"), logBox, readMatch),
      quiet(t("Tenhou's JSON or XML, an export from Mahjong Soul, or mjai. Nothing is fetched.")),
    ),
    fault,
    region(() => [found.match?.names, get().seat], players),
    summary,
  );
  draw();
  return [form, output.nodes];
}

/** @type {(steps: Step[], step: Step, go: (step: Step) => void) => HTMLButtonElement[]} */
function stepButtons(steps, step, go) {
  const at = steps.indexOf(step);
  const isMistake = (/** @type {Step} */ own) => own.decision.mistake;
  /** @type {[string, string, Step | undefined][]} */
  const moves = [
    ["«", t("Previous mistake"), steps.slice(0, at).findLast(isMistake)],
    ["‹", t("Previous discard"), steps[at - 1]],
    ["›", t("Next discard"), steps[at + 1]],
    ["»", t("Next mistake"), steps.slice(at + 1).find(isMistake)],
  ];
  return moves.map(([sign, name, to]) =>
    button(sign, () => to && go(to), {
      class: "step",
      disabled: !to,
      title: name,
      "aria-label": name,
      "data-key": sign,
    }),
  );
}
