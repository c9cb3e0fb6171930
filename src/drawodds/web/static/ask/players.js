// A row for each player of a game with a board. The rows edit the deal, holds and range.

import { chip, region, removeButton, textBox } from "./controls.js";
import { div, el } from "../dom.js";
import { marked, t } from "../language.js";
import { seatName } from "../parts.js";
import { linesOf } from "./plan.js";

const FEWEST_PLAYERS = 2;
const BOX_NAMES = marked({ holds: "Cards of {seat}", range: "Range of {seat}" });

/** The player whose row a refusal is about: the one whose text it quotes, or the last typed. */
export function seatAtFault({ argument, text, message }, values, game) {
  if (!game?.common.length || !["holds", "range"].includes(argument)) return null;
  const rows = linesOf(values[argument]).map((line) => line.split(/=(.*)/));
  const [seat] =
    rows.find(([, cards]) => cards?.trim() === text?.trim()) ??
    rows.find(([name]) => new RegExp(`\\b${name.replace(/\W/g, "")}\\b`).test(message)) ??
    rows.at(-1) ??
    [];
  return seatsOf(values, game).some(([name]) => name === seat) ? seat : null;
}

function seatsOf({ deal }, game) {
  if (!game?.common.length) return [];
  const parts = deal.trim() ? deal.split(/[,，](?=[^,，]*=)/) : null;
  return parts?.map((part) => part.trim().split(/\s*=\s*/)) ?? Object.entries(game.seats);
}

export function playerRows({ store, game, faultAt }) {
  const isCommon = (seat) => game().common.includes(seat);
  const isAbout = (seat) => (line) => line.split("=")[0].trim() === seat;
  const otherLines = (name, seat) =>
    linesOf(store.get()[name]).filter((line) => !isAbout(seat)(line));
  const dealOf = (seats) => seats.map((seat) => seat.join("=")).join(",");
  const seats = () => seatsOf(store.get(), game());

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
        "aria-label": t(BOX_NAMES[name], { seat: seatName(seat) }),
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
      box("holds", t("Known cards")),
      !isCommon(seat) && box("range", t("Range")),
      !isCommon(seat) && canGo && removeButton(() => seatName(seat), remove, `player-${seat}`),
    );
  }

  function add() {
    const players = seats().filter(([name]) => !isCommon(name));
    let number = players.length + 1;
    while (players.some(([name]) => name === `player${number}`)) number += 1;
    const added = [`player${number}`, players[0]?.[1] ?? Object.values(game().seats)[0]];
    store.set({ deal: dealOf([...players, added, ...seats().filter(([name]) => isCommon(name))]) });
  }

  return region(
    () => seats().map(([name]) => name),
    (names) => {
      const canGo = names.filter((name) => !isCommon(name)).length > FEWEST_PLAYERS;
      return [
        names.map((name) => [row(name, canGo), faultAt(`player-${name}`)]),
        names.length > 0 && div("row", chip(t("Add a player"), add, "add-player")),
      ];
    },
  );
}
