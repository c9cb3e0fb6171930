// The counter's controls. Every rank has a fixed place and every text a fixed height, so that no
// change of the state moves a button.

import { button, div, el, field, select, tabs } from "../dom.js";
import { t } from "../language.js";
import { copiesOf, linkButton } from "../parts.js";
import { add, pass, play, randomDeal, takeBack } from "./moves.js";
import { cardClass, cardNames, pileName, rankName, seatWord, turnLine } from "./names.js";
import { BLANK, LAIZI_RANKS, PILES, RANKS, SEATS } from "./position.js";

// A disabled button would pass the focus on, and a repeated Enter would enter another card.
const moveButton = (make, key, label, move, attributes = {}) =>
  button(label, () => move && make(move), {
    "data-key": key,
    "aria-disabled": (!move || typeof move === "string") && "true",
    ...attributes,
  });

const card = (make, key, rank, caption, move, label) =>
  moveButton(make, `${key}-${rank}`, [rankName(rank), el("small", {}, caption)], move, {
    class: cardClass(rank),
    "aria-label": label,
  });

/** For a rank, `slot` gives the copies `left`, its `count` on the pile, and its two moves. */
export function palette(slot, make) {
  function column(rank) {
    const name = rankName(rank);
    const { left, count, adding, removing } = slot(rank);
    return div(
      "slot",
      card(make, "add", rank, t("{count} left", { count: left }), adding, t("Add {name}", { name })),
      moveButton(make, `back-${rank}`, count ? `${count} ↩` : "↩", removing, {
        class: "take-back",
        "aria-label": t("Remove {name}", { name }),
      }),
    );
  }
  return div("ranks", RANKS.map(column));
}

/** `set` changes the state, and `make` takes a move or the reason why it cannot be made. */
export function table(position, { set, make, playChosen, undoButton, reason }) {
  const { piles, pile, landlord, order } = position;
  const slot = (rank) => ({
    left: copiesOf(rank, position.unseen),
    count: copiesOf(rank, piles[pile]),
    adding: add(position, rank),
    removing: takeBack(position, rank),
  });

  const choosing = pile === "myPlay";
  const handTitle = choosing
    ? t("My hand: click the cards to try")
    : t("My hand: click a card to play it");
  const heldCard = (rank) =>
    card(
      make,
      "held",
      rank,
      `×${copiesOf(rank, piles.mine)}`,
      choosing ? add(position, rank) : play(position, [rank]),
      choosing
        ? t("Try {name}", { name: rankName(rank) })
        : t("Play {name}", { name: rankName(rank) }),
    );

  const landlordTabs = tabs(
    SEATS.map((seat) => [seat, seatWord(seat)]),
    landlord,
    (seat) => set({ landlord: seat }),
  );
  const laizi = select(
    [["", t("None")], ...LAIZI_RANKS.map((rank) => [rank, rankName(rank)])],
    position.laizi,
    (rank) => set({ laizi: rank }),
    { id: "laizi", "data-key": "laizi" },
  );
  const pileTabs = tabs(
    PILES.map((name) => [name, [pileName(name), el("small", {}, piles[name].length)]]),
    pile,
    (name) => set({ cardsTo: name }, { lasting: true }),
  );
  const record = (name) => [
    el("dt", {}, pileName(name)),
    el("dd", { id: name }, cardNames(piles[name]) || "–"),
  ];

  return [
    div(
      "row",
      undoButton,
      moveButton(make, "clear", t("Clear"), BLANK),
      button(t("Deal at random"), () => set(randomDeal(position)), { "data-key": "random" }),
    ),
    div("roles", group("landlord", t("Landlord"), landlordTabs), field(t("Laizi (wild)"), laizi)),
    group("piles", t("Add cards to (↩ takes one back)"), pileTabs),
    palette(slot, make),
    reason,
    group("held", handTitle, div("ranks", RANKS.map(heldCard))),
    el("p", { id: "turn" }, order && turnLine(order)),
    div(
      "row",
      button(t("Play these"), playChosen, {
        "data-key": "play",
        "aria-disabled": !piles.myPlay.length && !order?.begun.length && "true",
      }),
      moveButton(make, "pass", t("Pass"), pass(position)),
      moveButton(make, "unchoose", t("Try another"), piles.myPlay.length ? { myPlay: "" } : null),
      linkButton(),
    ),
    el("dl", { class: "setup" }, PILES.map(record)),
  ];
}

export const group = (id, title, controls) =>
  el(
    "div",
    { id, class: "stack tight", role: "group", "aria-label": title },
    el("h3", {}, title),
    controls,
  );
