// The tiles that help a hand, and what its waits score.

import { div, el, folded, quiet } from "../dom.js";
import { number, t, translated } from "../language.js";
import { tile } from "./tiles.js";

const total = (tiles) => Object.values(tiles ?? {}).reduce((sum, copies) => sum + copies, 0);

const withCopies = (tiles) =>
  div(
    "useful",
    Object.entries(tiles).map(([name, copies]) => el("span", {}, tile(name), `×${copies}`)),
  );

export function winsTable(wins) {
  const row = (tag, cells) => el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  const yaku = (win) =>
    Object.entries(win.yaku)
      .map(([name, han]) => `${translated(`mj.yaku.${name}`, name)} ${han}`)
      .join(", ") || t("mj.noYaku");
  const titles = ["card", "han", "fu", "points", "yaku"].map((name) => t(`mj.column.${name}`));
  return el(
    "table",
    { class: "wins" },
    row("th", titles),
    wins.map((win) => row("td", [tile(win.card), win.han, win.fu, number(win.points), yaku(win)])),
  );
}

/** With `open`, the scores are unfolded. */
export function helpfulTiles({ useful, waits, upgrades, wins }, open) {
  const [kind, tiles] = total(waits) ? ["waits", waits] : ["useful", useful];
  const title = (name, listed) => t(`mj.${name}`, { count: total(listed) });
  return [
    div("helpful", total(tiles) > 0 && [quiet(title(kind, tiles)), withCopies(tiles)]),
    wins?.length > 0 && folded(t("mj.scores"), open, winsTable(wins)),
    total(upgrades) > 0 && folded(title("upgrades", upgrades), false, withCopies(upgrades)),
  ];
}
