// @ts-check
// The Review view: give the log of a riichi game, pick a player, and step through their rounds.

import { live, refresh, region } from "../ask/controls.js";
import { fileBox } from "../ask/deck.js";
import { button, div, el, quiet, redraw } from "../dom.js";
import { language, marked, t } from "../language.js";
import { outputPanel } from "../output.js";
import { commandBox, errorBox, linkButton } from "../parts.js";
import { Latest } from "../server.js";
import { Work } from "../work.js";
import { Findings, readMatch } from "./findings.js";
import { mahjongLink } from "./link.js";
import { overview } from "./overview.js";
import { stepParts } from "./step.js";
import { isMistake, title } from "./steps.js";

/** @typedef {import("./steps.js").Step} Step */

const TYPING_MILLISECONDS = 400;
const STEPPING_MILLISECONDS = 150; // a step that is left sooner starts no work
const FOOTNOTE = marked(
  "Points are estimates (~) of what a choice is worth beside folding, at a table of four. They count the chance to win, the hand's value and the risk of dealing in to a riichi, but not the placings.",
);

export const work = new Work("review", {
  blank: { gameLog: "", seat: "", at: "" },
  always: [],
});

/** It outlives the view, so that Back from the Mahjong view repeats no work. */
let found = new Findings("", null, "");

/** @param {string} gameLog */
export const withLog = (gameLog) => ({ gameLog, seat: null, at: null });

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {{ signal: AbortSignal }} frame */
export function open({ signal: leaving }) {
  const [latest, output] = [new Latest(leaving), outputPanel()];
  const { get, set, undoButton } = work.show(draw);
  const [fault, summary] = [el("div", { id: "log-error" }), div("stack")];
  /** @type {Record<string, Findings | null>} Those for which each job was last done. */
  const last = { asked: null, summarised: null };
  let [shownPlace, hasFailed, isAsking] = ["", false, false];

  function draw() {
    const { gameLog, seat: digit } = get();
    const seat = /^[0-3]$/.test(digit) ? Number(digit) : null;
    const isSameLog = found.log === gameLog && found.language === language();
    if (!isSameLog || found.seat !== seat)
      found = new Findings(gameLog, seat, language(), isSameLog ? found.match : undefined);
    const step = chosen();
    if (last.asked !== found) {
      [last.asked, shownPlace] = [found, ""];
      startAsking();
    } else if (!isAsking && step && found.awaits(step)) startAsking();
    show();
  }

  function startAsking() {
    [isAsking, hasFailed] = [true, false];
    redraw(fault);
    latest.run(askAll, refuse);
  }

  /** @param {AbortSignal} signal */
  async function askAll(signal) {
    const findings = found;
    if (!findings.log.trim()) return;
    if (!findings.match) {
      await pause(TYPING_MILLISECONDS);
      signal.throwIfAborted();
      findings.match = await readMatch(findings.log, signal);
    }
    while (findings.seat !== null) {
      show();
      const place = get().at;
      if (findings.luck) await pause(STEPPING_MILLISECONDS);
      signal.throwIfAborted();
      if (place === get().at && !(await findings.askNext(chosen(), signal))) break;
    }
    isAsking = false;
    show();
  }

  /** @param {any} refusal */
  function refuse(refusal) {
    [isAsking, hasFailed] = [false, true];
    const retry = !refusal.argument && div("row", button(t("Try again"), tryAgain));
    redraw(fault, div("stack tight", errorBox(refusal), retry));
    show();
  }

  function tryAgain() {
    const step = chosen();
    if (step && found.failureOf(step)) found.forgetFailure(step);
    if (!isAsking) startAsking();
    show();
  }

  /** The first step stands in for a place that the game turns out not to have. */
  function chosen() {
    const { steps, luck } = found;
    const wanted = steps.find(({ place }) => place === get().at);
    return wanted ?? (!get().at || luck || hasFailed ? steps.at(0) : undefined);
  }

  /** @param {string} place */
  function go(place) {
    set({ at: place }, { undoable: false });
    if (matchMedia("(max-width: 56rem)").matches) output.reveal();
  }

  function backToRound() {
    const round = summary.querySelectorAll(".round")[(chosen()?.round ?? 1) - 1];
    round?.scrollIntoView({ block: "center" });
  }

  function whyNone() {
    if (hasFailed) return t("The game was not reviewed. See the message under the log.");
    if (!get().gameLog.trim()) return t("Give a log to begin.");
    return found.match && found.seat === null ? t("Pick a player.") : "";
  }

  // Nothing is drawn again unless it has changed, which would drop a click that is under way.
  function show() {
    const hasReview = found.match && found.seat !== null && (found.steps.length || !hasFailed);
    const summarised = hasReview ? found : null;
    if (last.summarised !== summarised)
      redraw(summary, summarised && overview({ found, chosen, go }));
    last.summarised = summarised;
    const step = chosen();
    if (!step) whyNone() ? output.showInstead(whyNone()) : output.working();
    else if (step.place !== shownPlace) showStep(step);
    shownPlace = step?.place ?? "";
    for (const node of [form, ...output.nodes]) refresh(node);
  }

  /** @param {Step} step */
  function showStep(step) {
    const now = () => chosen() ?? step;
    const { log, seat } = found;
    const isChoice = step.choices.length > 0;
    output.show(
      { text: title(step), actions: stepButtons(now, go) },
      div(
        "row step-title",
        el("h2", {}, title(step)),
        button(`↑ ${t("All rounds")}`, backToRound, { class: "chip", "data-key": "all-rounds" }),
      ),
      region(
        () => [found.awaits(now()), Boolean(found.failureOf(now()))],
        () => stepParts(now(), found, tryAgain),
        div("stack step-parts"),
      ),
      isChoice && [el("p", {}, mahjongLink(step.entry.scene, Number(seat))), quiet(t(FOOTNOTE))],
      commandBox("review", { log, seat, round: step.round, turn: isChoice && step.turn }),
    );
  }

  /** @param {[string[] | undefined, number | null]} state */
  const players = ([names, seat]) =>
    names && [
      el("h3", {}, t("Player")),
      div(
        "players",
        names.map((_, at) =>
          button(found.nameOf(at), () => set({ seat: `${at}`, at: null }), {
            class: at === seat && "primary",
            "aria-pressed": String(at === seat),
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
  const label = t("Paste a riichi log or its link, or drop its file anywhere");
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
      fileBox(log, label, logBox, readMatch),
      quiet(t("Tenhou's JSON or XML, an export from Mahjong Soul, or mjai. Nothing is fetched.")),
    ),
    fault,
    region(() => [found.match?.names, found.seat], players),
    summary,
  );
  draw();
  return [form, output.nodes];
}

/** @type {(now: () => Step, go: (place: string) => void) => Element[]} */
function stepButtons(now, go) {
  const before = () => found.steps.slice(0, found.steps.indexOf(now()));
  const after = () => found.steps.slice(found.steps.indexOf(now()) + 1);
  /** @type {[string, string, () => Step | undefined][]} */
  const moves = [
    ["«", t("Previous mistake"), () => before().findLast(isMistake)],
    ["‹", t("Previous step"), () => before().at(-1)],
    ["›", t("Next step"), () => after().at(0)],
    ["»", t("Next mistake"), () => after().find(isMistake)],
  ];
  return moves.map(([sign, name, target]) => {
    const attributes = { class: "step", title: name, "aria-label": name, "data-key": sign };
    const node = button(sign, () => go((target() ?? now()).place), attributes);
    node.disabled = !target();
    return live(node, () => node.toggleAttribute("disabled", !target()));
  });
}
