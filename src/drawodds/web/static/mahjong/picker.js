// @ts-check
// Following a real table: between two of my discards, each tile that is thrown, and then my draw.

import { div, el, input, quiet, redraw, tabs } from "../dom.js";
import { marked, t } from "../language.js";
import { TARGETS } from "./form.js";
import { addTile, declare, opponentThrows } from "./moves.js";
import { palette } from "./palette.js";
import { isOutOfDraws } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

const PLAYERS = marked({
  right: "Right threw",
  across: "Across threw",
  left: "Left threw",
  me: "I drew",
});
const QUESTIONS = marked({
  right: "Which tile did the player on the right throw?",
  across: "Which tile did the player across throw?",
  left: "Which tile did the player on the left throw?",
  me: "Which tile did you draw?",
});

/**
 * The answer comes later, into places that are kept for it, so no tile moves under a finger.
 * @param {Position} position
 * @param {import("../work.js").Setter} set
 */
export function tilePicker(position, set) {
  const hint = t("Enter another player's discard to see whether to call it, or just your draw.");
  const [top, choices, rest] = [div("picker-top", quiet(hint)), div("stack"), div("stack")];
  const [question, actions] = [el("span"), div("row")];
  const players = [...position.seats, ...(isOutOfDraws(position) ? [] : ["me"])];

  /** @param {string} player */
  function choose(player) {
    const pick = (/** @type {string} */ tile) => {
      const move =
        player === "me" ? addTile(position, "hand", tile) : opponentThrows(position, player, tile);
      return move && ((/** @type {MouseEvent} */ event) => event.detail < 2 && set(move));
    };
    const label = player === "me" ? t("Drew {name}") : t("Threw {name}");
    const names = players.map((name) => [name, t(PLAYERS[name])]);
    redraw(
      choices,
      div("picker-players", tabs(names, player, choose)),
      div("palette", palette(position.game, pick, label, "drew")),
    );
    if (!question.classList.contains("answered")) redraw(question, t(QUESTIONS[player]));
  }

  /** @param {string} seat */
  const riichiBox = (seat) =>
    el(
      "label",
      { class: "tick" },
      input({
        type: "checkbox",
        checked: position.declared.includes(seat),
        onchange: () => set(declare(position, seat)),
        "data-key": `declared-${seat}`,
      }),
      t(TARGETS[seat]),
    );
  const declarations =
    position.game.winning.scoring &&
    el(
      "div",
      { class: "row", id: "declarations" },
      quiet(t("In riichi:")),
      position.seats.map(riichiBox),
    );

  /**
   * @param {{ headline?: { text: unknown, actions: unknown } | null, verdict?: unknown }} answer
   * @param {...unknown} parts
   */
  function fill({ headline, verdict }, ...parts) {
    if (verdict) redraw(top, verdict);
    redraw(rest, parts);
    if (!headline) return;
    question.classList.add("answered");
    redraw(question, headline.text);
    redraw(actions, headline.actions);
  }

  choose(players.includes(position.nextPlayer) ? position.nextPlayer : players[0]);
  const node = div("stack", top, choices, declarations, rest);
  return { node, headline: { text: question, actions }, choose, fill };
}
