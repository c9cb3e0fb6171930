// A row for each player of a game with a board. The rows edit the deal, holds and range.

import { chip, region, removeButton, textBox } from "./controls.js";
import { div, el } from "../dom.js";
import { t } from "../language.js";
import { seatName } from "../parts.js";
import { linesOf } from "./plan.js";

const FEWEST_PLAYERS = 2;

export function playerRows({ store, game }) {
  const isCommon = (seat) => game().common.includes(seat);
  const isAbout = (seat) => (line) => line.split("=")[0].trim() === seat;
  const otherLines = (name, seat) =>
    linesOf(store.get()[name]).filter((line) => !isAbout(seat)(line));
  const dealOf = (seats) => seats.map((seat) => seat.join("=")).join(",");

  function seats() {
    if (!game()?.common.length) return [];
    const { deal } = store.get();
    const parts = deal.trim() ? deal.split(/[,，](?=[^,，]*=)/) : null;
    return parts?.map((part) => part.trim().split(/\s*=\s*/)) ?? Object.entries(game().seats);
  }

  const cell = (name, seat) => ({
    get: () =>
      linesOf(store.get()[name])
        .filter(isAbout(seat))
        .map((line) => line.slice(line.indexOf("=") + 1))
        .join(" "),
    set(text, how) {
      const own = text.trim() ? [`${seat}=${text}`] : [];
      store.cell(name).set([...otherLines(name, seat), ...own].join("\n"), how);
    },
  });

  function row(seat, canGo) {
    const box = (name, placeholder) =>
      textBox(cell(name, seat), {
        class: "code",
        placeholder,
        "aria-label": t(`ask.player.${name}`, { seat: seatName(seat) }),
      });
    const remove = () =>
      store.set({
        deal: dealOf(seats().filter(([name]) => name !== seat)),
        holds: otherLines("holds", seat).join("\n"),
        range: otherLines("range", seat).join("\n"),
      });
    return div(
      "player-row",
      el("span", { class: "label" }, seatName(seat)),
      box("holds", t("ask.knownCards")),
      !isCommon(seat) && box("range", t("range")),
      !isCommon(seat) && canGo && removeButton(() => seatName(seat), remove, `player-${seat}`),
    );
  }

  function add() {
    const players = seats().filter(([name]) => !isCommon(name));
    let number = players.length + 1;
    while (players.some(([name]) => name === `player${number}`)) number += 1;
    const added = [`player${number}`, Object.values(game().seats)[0]];
    store.set({ deal: dealOf([...players, added, ...seats().filter(([name]) => isCommon(name))]) });
  }

  return region(
    () => seats().map(([name]) => name),
    (names) => {
      const canGo = names.filter((name) => !isCommon(name)).length > FEWEST_PLAYERS;
      return [
        names.map((name) => row(name, canGo)),
        names.length > 0 && div("row", chip(t("ask.addPlayer"), add, "add-player")),
      ];
    },
  );
}
