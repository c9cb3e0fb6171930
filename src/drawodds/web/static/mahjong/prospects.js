// The tiles that help a hand, and what its waits score.

import { div, el, folded, quiet } from "../dom.js";
import { marked, number, t } from "../language.js";
import { tile } from "./tiles.js";

// As the server names them.
marked([
  "chanta", "chiitoitsu", "chinitsu", "chinroutou", "chun", "chuuren poutou", "daisangen",
  "daisuushii", "dora", "haku", "hatsu", "honitsu", "honroutou", "iipeikou", "ittsu", "junchan",
  "kokushi musou", "menzen tsumo", "pinfu", "red fives", "riichi", "round wind", "ryanpeikou",
  "ryuuiisou", "sanankou", "sankantsu", "sanshoku doukou", "sanshoku", "seat wind", "shousangen",
  "shousuushii", "suuankou", "suukantsu", "tanyao", "toitoi", "tsuuiisou",
]);

const TITLES = marked({
  useful: "Useful: {count}",
  waits: "Waits: {count}",
  upgrades: "Upgrades: {count}",
});

export const total = (tiles) => Object.values(tiles ?? {}).reduce((sum, copies) => sum + copies, 0);

export const withCopies = (tiles) =>
  div(
    "useful",
    Object.entries(tiles).map(([name, copies]) => el("span", {}, tile(name), `×${copies}`)),
  );

export const yakuOf = (win) =>
  Object.entries(win.yaku)
    .map(([name, han]) => `${t(name)} ${han}`)
    .join(", ") || t("no yaku");

export function winsTable(wins) {
  const row = (tag, cells) => el("tr", {}, ...cells.map((cell) => el(tag, {}, cell)));
  const titles = [t("wait"), t("han"), t("fu"), t("points"), t("yaku")];
  return el(
    "table",
    { class: "wins" },
    row("th", titles),
    wins.map((win) => row("td", [tile(win.card), win.han, win.fu, number(win.points), yakuOf(win)])),
  );
}

/** With `open`, the scores are unfolded. */
export function helpfulTiles({ useful, waits, upgrades, wins, rons, furiten }, open) {
  const [kind, tiles] = total(waits) ? ["waits", waits] : ["useful", useful];
  const title = (name, listed) => t(TITLES[name], { count: total(listed) });
  return [
    div("helpful", total(tiles) > 0 && [quiet(title(kind, tiles)), withCopies(tiles)]),
    wins?.length > 0 &&
      folded(
        furiten ? t("Points and yaku (furiten: no win on a discard)") : t("Points and yaku"),
        open,
        rons ? [quiet(t("On your own draw")), winsTable(wins)] : winsTable(wins),
        rons && [quiet(t("On another's discard")), winsTable(rons)],
      ),
    total(upgrades) > 0 && folded(title("upgrades", upgrades), false, withCopies(upgrades)),
  ];
}
