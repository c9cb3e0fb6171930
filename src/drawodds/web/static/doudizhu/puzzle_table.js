// @ts-check
// The controls that set a puzzle up. As in the counter, no change of the state moves a card.

import { button, div, el, tabs } from "../dom.js";
import { t } from "../language.js";
import { copiesOf, linkButton } from "../parts.js";
import { cardNames, kindName, pileName, seatWord } from "./names.js";
import { DECK, minus, OTHERS, SEATS } from "./position.js";
import { NO_PUZZLE, PUZZLE_PILES, readPuzzle, tooManyCopies } from "./puzzle.js";
import { group, palette } from "./table.js";

/** @typedef {import("../work.js").State} State */
/**
 * @typedef {object} Controls
 * @property {import("../work.js").Setter} set
 * @property {(outcome: import("./moves.js").Outcome) => void} make
 * @property {Element} undoButton
 * @property {Element} reason
 */

/** @param {State} change Another puzzle starts from its first turn. */
const edited = (change) => ({ ...change, puzzleTurns: "" });

/** @type {(puzzle: import("./puzzle.js").Puzzle, kinds: string[], controls: Controls) => unknown[]} */
export function puzzleTable(puzzle, kinds, { set, make, undoButton, reason }) {
  const { state, piles, pile, bans } = puzzle;
  const unused = minus(DECK, Object.values(piles).flat());
  /** @param {string[]} cards */
  const holding = (cards) =>
    edited({ [pile]: cards.join(""), ...(pile === "puzzleTable" && { puzzleKind: "" }) });

  /** @param {string} rank */
  function slot(rank) {
    const [more, count] = [holding([...piles[pile], rank]), copiesOf(rank, piles[pile])];
    const none = t("“{pile}” has no {cards}.", { pile: pileName(pile), cards: cardNames([rank]) });
    return {
      left: copiesOf(rank, unused),
      count,
      adding: tooManyCopies(readPuzzle({ ...state, ...more })) || more,
      removing: count ? holding(minus(piles[pile], [rank])) : none,
    };
  }

  /** @type {(name: string, seats: string[], chosen: string) => Element} */
  const seatTabs = (name, seats, chosen) =>
    tabs(
      seats.map((seat) => [`${name}-${seat}`, seatWord(seat)]),
      `${name}-${chosen}`,
      (/** @type {string} */ key) => set(edited({ [name]: key.split("-")[1] })),
    );

  /** @param {string} kind */
  function ban(kind) {
    const isBanned = bans.includes(kind);
    const toggled = isBanned ? minus(bans, [kind]) : [...bans, kind];
    return button(kindName(kind), () => set(edited({ puzzleBans: toggled.join(",") })), {
      class: "chip",
      "aria-pressed": String(isBanned),
      "data-key": `ban-${kind}`,
    });
  }

  const pileTabs = tabs(
    PUZZLE_PILES.map((name) => [name, [pileName(name), el("small", {}, piles[name].length)]]),
    pile,
    (/** @type {string} */ name) => set({ puzzleCardsTo: name }, { lasting: true }),
  );
  /** @param {string} name */
  const record = (name) => [
    el("dt", {}, pileName(name)),
    el("dd", { id: name }, cardNames(piles[name]) || "–"),
  ];
  const hasTwoOthers = OTHERS.every((seat) => puzzle.seats.includes(seat));
  return [
    div(
      "row",
      undoButton,
      button(t("Clear"), () => set(NO_PUZZLE), { "data-key": "clear" }),
      linkButton(),
    ),
    group("landlord", t("Landlord"), seatTabs("puzzleLandlord", SEATS, puzzle.landlord)),
    group("puzzle-piles", t("Add cards to (↩ takes one back)"), pileTabs),
    palette(slot, make),
    reason,
    el("dl", { class: "setup dealt" }, PUZZLE_PILES.map(record)),
    hasTwoOthers &&
      piles.puzzleTable.length > 0 &&
      group(
        "table-by",
        t("Whose play is on the table"),
        seatTabs("puzzleTableBy", OTHERS, puzzle.tableBy),
      ),
    group(
      "bans",
      t("Banned kinds of play"),
      div("row", [...new Set([...kinds, ...bans])].map(ban)),
    ),
  ];
}
