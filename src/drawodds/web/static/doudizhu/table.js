// The counter's controls. Every rank has a fixed place and every text a fixed height, so that no
// change of the state moves a button.

import { button, div, el, field, select, tabs } from "../dom.js";
import { t } from "../language.js";
import { copiesOf, linkButton } from "../parts.js";
import { add, play, randomDeal, takeBack } from "./moves.js";
import { cardClass, cardNames, rankName, say } from "./names.js";
import { EMPTY, LAIZI_RANKS, PILES, RANKS, SEATS } from "./position.js";

/** `set` changes the state. */
export function table(position, { set, undoButton }) {
  const { piles, pile, landlord } = position;

  // A disabled button would pass the focus on, and a repeated Enter would enter another card.
  const moveButton = (key, label, move, attributes = {}) =>
    button(label, () => move && set(move), {
      "data-key": key,
      "aria-disabled": !move && "true",
      ...attributes,
    });

  const card = (key, rank, caption, move, label) =>
    moveButton(`${key}-${rank}`, [rankName(rank), el("small", {}, caption)], move, {
      class: cardClass(rank),
      "aria-label": label,
    });

  function paletteSlot(rank) {
    const name = rankName(rank);
    const unseen = say("unseen", { count: copiesOf(rank, position.unseen) });
    const onPile = copiesOf(rank, piles[pile]);
    return div(
      "slot",
      card("add", rank, unseen, add(position, rank), t("add", { name })),
      moveButton(`back-${rank}`, onPile ? `${onPile} ↩` : "↩", takeBack(position, rank), {
        class: "take-back",
        "aria-label": t("remove", { name }),
      }),
    );
  }

  const choosing = pile === "myPlay";
  const handTitle = say(choosing ? "clickToChoose" : "clickToPlay");
  const heldCard = (rank) =>
    card(
      "held",
      rank,
      `×${copiesOf(rank, piles.mine)}`,
      choosing ? add(position, rank) : play(position, [rank]),
      say(choosing ? "chooseCard" : "playCard", { name: rankName(rank) }),
    );

  const landlordTabs = tabs(
    SEATS.map((seat) => [seat, say(seat)]),
    landlord,
    (seat) => set({ landlord: seat }),
  );
  const laizi = select(
    [["", say("noLaizi")], ...LAIZI_RANKS.map((rank) => [rank, rankName(rank)])],
    position.laizi,
    (rank) => set({ laizi: rank }),
    { id: "laizi", "data-key": "laizi" },
  );
  const pileTabs = tabs(
    PILES.map((name) => [name, [say(name), el("small", {}, piles[name].length)]]),
    pile,
    (name) => set({ cardsTo: name }, { undoable: false }),
  );
  const record = (name) => [
    el("dt", {}, say(name)),
    el("dd", { id: name }, cardNames(piles[name]) || "–"),
  ];

  return [
    div(
      "row",
      undoButton,
      moveButton("clear", t("clear"), EMPTY),
      button(t("random"), () => set(randomDeal(position)), { "data-key": "random" }),
    ),
    div("roles", group("landlord", say("whoIsLandlord"), landlordTabs), field(say("laizi"), laizi)),
    group("piles", say("addTo"), pileTabs),
    div("ranks", RANKS.map(paletteSlot)),
    group("held", handTitle, div("ranks", RANKS.map(heldCard))),
    div(
      "row",
      moveButton("play", say("playChosen"), play(position, piles.myPlay)),
      moveButton("unchoose", say("unchoose"), piles.myPlay.length ? { myPlay: "" } : null),
      linkButton(),
    ),
    el("dl", { class: "setup" }, PILES.map(record)),
  ];
}

const group = (id, title, controls) =>
  el(
    "div",
    { id, class: "stack tight", role: "group", "aria-label": title },
    el("h3", {}, title),
    controls,
  );
