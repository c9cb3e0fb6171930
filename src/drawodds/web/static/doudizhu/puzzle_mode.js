// @ts-check
// A puzzle's answer: the hands as they stand, and my plays. The other seats move by themselves.

import { button, div, el, quiet } from "../dom.js";
import { t } from "../language.js";
import { Latest, request } from "../server.js";
import { failure } from "./answer.js";
import { seatTitle, turnLine, turnName } from "./names.js";
import {
  areAllies,
  defence,
  lacking,
  NO_PUZZLE,
  puzzleQuestion,
  readPuzzle,
  unreadable,
  withTurn,
} from "./puzzle.js";
import { puzzleTable } from "./puzzle_table.js";
import { bestButton, cardRow, checkPlay, kindQuestion, solutionParts } from "./solution.js";

/** @typedef {import("./puzzle.js").Puzzle} Puzzle */
/** @typedef {import("./turns.js").Turn} Turn */
/** @typedef {import("./view.js").Frame} Frame */

/** @type {(text: string, ...parts: unknown[]) => unknown[]} */
const titled = (text, ...parts) => [text, el("h2", { id: "needed" }, text), parts];

/** @type {(puzzle: Puzzle, frame: Frame) => unknown[]} */
function board(puzzle, { set, undo }) {
  const { seats, hands, turns } = puzzle;
  /** @param {string} seat */
  const hand = (seat) => [el("h3", {}, seatTitle(puzzle, seat)), cardRow(hands[seat].join(""))];
  const again = button(t("Start again"), () => set({ puzzleTurns: "" }), { "data-key": "again" });
  return [
    el("div", { id: "board", class: "stack tight" }, seats.map(hand)),
    turns.length > 0 && [
      el("p", { id: "turns" }, turns.map(turnName).join(" · ")),
      div("row", button(t("Undo"), undo, { "data-key": "back" }), again),
    ],
  ];
}

/** @type {(puzzle: Puzzle, frame: Frame) => unknown[] | null} null if there is a move to find */
function withoutSearch(puzzle, frame) {
  const { state, winner } = puzzle;
  const names = unreadable(puzzle);
  if (names.length) {
    const text = names.map((name) => `${name}=${state[name]}`).join(", ");
    const readable = names.map((name) => [name, puzzle.piles[name]?.join("") ?? NO_PUZZLE[name]]);
    const leaveOut = () => frame.set({ ...Object.fromEntries(readable), puzzleTurns: "" });
    return titled(
      t("Part of this link cannot be read"),
      quiet(t("Check {text}. Cards are written 3456789TJQKA2XD.", { text })),
      div("row", button(t("Leave out what cannot be read"), leaveOut)),
    );
  }
  const hint = t(
    "Choose a hand and click its cards. You move first, and then Right. Two hands are a duel.",
  );
  if (lacking(puzzle)) return titled(lacking(puzzle), quiet(hint));
  if (!winner) return null;
  const hasWon = areAllies(puzzle, "me", winner);
  return titled(hasWon ? t("Your side has won") : t("Your side has lost"), board(puzzle, frame));
}

/** @param {number | null} chance */
function outlook(chance) {
  if (chance === null) return t("Undecided: the search ran out before it found a win");
  return chance ? t("You can win") : t("Every play loses, against the best defence");
}

/**
 * @type {(puzzle: Puzzle, frame: Frame, signal: AbortSignal) => Promise<unknown[] | null>}
 * null if it was another seat's move, which is now made
 */
async function searched(puzzle, frame, signal) {
  const { game, set } = frame;
  const { order, bans, seats } = puzzle;
  let { table } = order;
  if (table) {
    const { legal, fault } = await checkPlay(table, { without: bans }, signal);
    if (fault) return titled(fault, quiet(t("Check the play on the table.")), board(puzzle, frame));
    const choose = (/** @type {string} */ puzzleKind) => set({ puzzleKind, puzzleTurns: "" });
    if (legal.length > 1)
      return titled(t("Check the play on the table."), kindQuestion(table, legal, choose));
    table = { ...table, kind: legal[0] };
  }
  const { options, names } = puzzleQuestion(game, puzzle, table);
  const solution = await request("/api/solve", options, signal, {
    without: t("Banned kinds of play"),
  });
  if (order.turn !== "me") {
    // It goes with my move, so that Undo leads back to my turn.
    set(withTurn(puzzle, defence(puzzle, solution)), { undoable: false });
    return null;
  }
  const make = (/** @type {Turn} */ play) => set(withTurn(puzzle, play));
  const seatOf = (/** @type {string} */ name) => seats.find((seat) => names[seat] === name) ?? name;
  const text = outlook(solution.chance);
  return [
    {
      text: `${text} · ${turnLine(order)}`,
      actions: solution.chance ? bestButton(solution, make) : [],
    },
    el("h2", { id: "outlook" }, text),
    board(puzzle, frame),
    el("p", { class: "label" }, turnLine(order)),
    el("div", { id: "advice", class: "stack tight" }, solutionParts(solution, make, seatOf)),
  ];
}

/** @param {Frame} frame */
export function puzzleMode(frame) {
  const searching = new Latest(frame.leaving);

  /** @param {(controls: unknown) => void} showControls */
  function draw(showControls) {
    const puzzle = readPuzzle(frame.get());
    showControls(puzzleTable(puzzle, Object.keys(frame.game.plays), frame));
    const instead = withoutSearch(puzzle, frame);
    const wait = quiet(t("A hard puzzle can take ten seconds."));
    frame.show(instead ?? [t("Working…"), el("h2", {}, t("Working…")), board(puzzle, frame), wait]);
  }

  function ask() {
    const puzzle = readPuzzle(frame.get());
    if (withoutSearch(puzzle, frame)) return;
    searching.run(
      async (/** @type {AbortSignal} */ signal) => {
        const answer = await searched(puzzle, frame, signal);
        if (answer) frame.show(answer);
      },
      (/** @type {Error} */ refusal) => frame.show(failure(refusal, frame.draw)),
    );
  }

  return { draw, ask, stop: () => searching.stop() };
}
