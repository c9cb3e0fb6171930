// @ts-check
// Every tile of a game, to click on.

import { button } from "../dom.js";
import { isRed } from "./piles.js";
import { tile } from "./tiles.js";

/**
 * @param {{ cards: { name: string }[] }} game
 * @param {(tile: string) => ((event: MouseEvent) => unknown) | null} onclick null for one to disable
 * @param {string} label with `{name}` in it
 * @param {string} key
 */
export const palette = ({ cards }, onclick, label, key) =>
  cards.map(({ name }) => {
    const action = onclick(name);
    const control = button(tile(name), action, {
      class: "tile-button",
      disabled: !action,
      "aria-label": label.replace("{name}", name),
      "data-key": `${key}-${name}`,
    });
    control.style.gridArea = `${"mpsz".indexOf(name[1]) + 1} / ${isRed(name) ? 10 : name[0]}`;
    return control;
  });
