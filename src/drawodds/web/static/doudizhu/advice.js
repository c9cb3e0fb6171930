// @ts-check
// What to play in a real game, or what must be known first.

import { button, div, el, quiet } from "../dom.js";
import { t } from "../language.js";
import { commandBox } from "../parts.js";
import { request } from "../server.js";
import { chooseLastPlay, play, turnMade, withKind } from "./moves.js";
import { cardClass, pileName, playName, rankName, seatWord, turnLine } from "./names.js";
import { minus, OTHERS, PLAYED_BY, SEATS } from "./position.js";
import { bestButton, checkPlay, kindQuestion, librarySeats, solutionParts } from "./solution.js";
import { LEADS, PASS, readTurn, turnText, UNKNOWN } from "./turns.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./turns.js").Turn} Turn */
/** @typedef {import("./solution.js").Game} Game */
/**
 * @typedef {object} Actions
 * @property {(outcome: import("./moves.js").Outcome) => void} make
 * @property {(turn: Turn) => void} record makes a turn that the library has yet to check
 */

/** @type {(game: Game, position: Position, table: Turn | null) => Record<string, any>} */
function solveOptions(game, { landlord, piles, sizes, seen, known, laizi }, table) {
  const names = librarySeats(game, SEATS, landlord);
  return {
    game: "doudizhu",
    hands: [piles.mine.join("")],
    seat: names.me,
    deal: OTHERS.map((seat) => `${names[seat]}=${sizes[seat]}`).join(","),
    seen: minus(seen, piles.mine).join("") || undefined,
    holds: known.length ? { [names[landlord]]: known.join("") } : undefined,
    beat: table ? turnText({ ...table, seat: names[table.seat] }) : undefined,
    wild: laizi ?? undefined,
  };
}

/** @type {(position: Position, actions: Actions) => unknown[]} */
function orderQuestion(position, { make, record }) {
  const chosen = readTurn(position.state.lastPlay);
  /** @param {string} seat */
  const playedBy = (seat) =>
    div(
      "held",
      el("span", { class: "label" }, seatWord(seat)),
      [...new Set(position.piles[PLAYED_BY[seat]])].map((rank) =>
        button(rankName(rank), () => make(chooseLastPlay(position, seat, rank)), {
          class: cardClass(rank),
          "data-key": `last-${seat}-${rank}`,
        }),
      ),
    );
  /** @param {string} seat */
  const leads = (seat) =>
    button(seatWord(seat), () => make(turnMade(position, { seat, cards: LEADS })), {
      "data-key": `leads-${seat}`,
    });
  return [
    el("h2", {}, t("Whose turn is it?")),
    quiet(
      t("The cards are counted, but advice needs the turn. If nothing is to be beaten, who leads?"),
    ),
    div("row", SEATS.map(leads)),
    quiet(t("Or click the cards of the last play, and then record any pass since.")),
    SEATS.filter((seat) => position.piles[PLAYED_BY[seat]].length).map(playedBy),
    chosen &&
      div(
        "row",
        button(t("{cards} is on the table", { cards: playName(chosen) }), () => record(chosen), {
          class: "primary",
          "data-key": "last-play",
        }),
        button(t("Try another"), () => make({ lastPlay: "" }), { "data-key": "last-none" }),
      ),
  ];
}

/** @type {(position: Position, actions: Actions) => Element} */
export const correctionButton = (position, { make }) =>
  div(
    "row",
    button(t("Correct the turn"), () => make(turnMade(position, { seat: "me", cards: UNKNOWN })), {
      class: "chip",
      "data-key": "correct",
    }),
  );

/** @type {(position: Position, actions: Actions) => unknown[] | null} null if it is my move */
export function notMyMove(position, actions) {
  const { order } = position;
  if (!order) return orderQuestion(position, actions);
  if (order.turn === "me" && !order.begun.length) return null;
  const hint = order.begun.length
    ? t("When the play is whole, click “Play these”.")
    : t("Under “{pile}”, click the cards and then “Play these”. Or click “Pass”.", {
        pile: pileName(PLAYED_BY[order.turn]),
      });
  return [el("h2", {}, turnLine(order)), quiet(hint), correctionButton(position, actions)];
}

/**
 * Trying cards changes nothing that `solve` is given, so the last solution is kept.
 * @type {(game: Game, actions: Actions) => (position: Position, signal: AbortSignal) => Promise<{ parts: unknown[], best?: Element }>}
 */
export function adviser(game, actions) {
  let last = { asked: "", solution: null };
  return async (position, signal) => {
    let table = position.order?.table ?? null;
    if (table && !position.laizi) {
      const { legal, fault } = await checkPlay(table, {}, signal);
      if (fault) return { parts: [quiet(fault)] };
      const choose = (/** @type {string} */ kind) => actions.make(withKind(position, kind));
      if (legal.length > 1) return { parts: kindQuestion(table, legal, choose) };
      table = { ...table, kind: legal[0] };
    }
    const options = solveOptions(game, position, table);
    const asked = JSON.stringify(options);
    if (asked !== last.asked) {
      const labels = { wild: t("Laizi (wild)"), holds: t("Face-up") };
      last = { asked, solution: await request("/api/solve", options, signal, labels) };
    }
    /** @param {Turn} advised */
    function make({ cards, kind }) {
      const played = cards === PASS ? {} : play(position, [...cards]);
      if (typeof played === "string") return actions.make(played);
      actions.make(turnMade(position, { seat: "me", cards, kind }, played));
    }
    const { hands, ...rest } = options;
    const command = commandBox("solve", { ...rest, hand: hands[0] });
    return {
      parts: [solutionParts(last.solution, make), command],
      best: bestButton(last.solution, make),
    };
  };
}
