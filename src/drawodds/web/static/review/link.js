// @ts-check
// The link that opens a reviewed position in the Mahjong view.

import { el } from "../dom.js";
import { t } from "../language.js";
import { meldTiles } from "../mahjong/figures.js";
import { EMPTY, plain, spell } from "../mahjong/piles.js";
import { SEATS, safeBox } from "../mahjong/replay.js";
import { without } from "../parts.js";

/** @type {Record<string, string>} */
const WINDS = { "1z": "east", "2z": "south", "3z": "west", "4z": "north" };

/**
 * A called tile counts once: among its thrower's discards, unless it is in the player's own meld.
 * @param {any[]} rivers the player's own, and then the others' in the order of their turns
 */
function faceUp(rivers) {
  /** @type {string[]} */
  let inMelds = rivers.slice(1).flatMap(({ melds }) => melds.flat());
  const discards = rivers.map(({ tiles, called }) =>
    tiles.filter((/** @type {string} */ tile, /** @type {number} */ at) => {
      if (!called.includes(at)) return true;
      const isTheirs = inMelds.includes(tile);
      inMelds = without(inMelds, tile);
      return isTheirs;
    }),
  );
  const piles = [...discards, inMelds].map((tiles) => spell({ ...EMPTY, tiles }));
  return Object.fromEntries(["thrown", ...SEATS, "out"].map((name, at) => [name, piles[at]]));
}

/** @type {(river: any) => any} */
const beforeLastDiscard = (river) => ({ ...river, tiles: river.tiles.slice(0, -1) });

/**
 * A tile on offer is not yet on the table: the link's one move throws it.
 * @type {(scene: any, seat: number) => Element}
 */
export function mahjongLink(scene, seat) {
  const { offered, by } = scene;
  /** @type {any[]} */
  const rivers = [...scene.rivers.slice(seat), ...scene.rivers.slice(0, seat)];
  const sides = ["me", ...SEATS];
  const declared = scene.rivers
    .filter((/** @type {any} */ river) => river !== rivers[0] && river.riichi !== null)
    .map((/** @type {any} */ river) => sides[rivers.indexOf(river)]);
  const values = new URLSearchParams({
    view: "mahjong",
    rules: "riichi",
    hand: scene.hand,
    drawn: scene.drawn ?? "",
    called: scene.called ?? "",
    ...faceUp(rivers.map((river, at) => (sides[at] === by ? beforeLastDiscard(river) : river))),
    declared: String(declared),
    dora: scene.dora,
    draws: String(scene.draws),
    seatWind: WINDS[scene.seat_wind],
    roundWind: WINDS[scene.round_wind],
    moves: offered ? JSON.stringify([["threw", `${by} ${offered}`]]) : "",
  });
  for (const [at, side] of declared.entries())
    values.set(safeBox(side), offered ? withoutKind(scene.riichi[at], offered) : scene.riichi[at]);
  return el("a", { href: `#${values}` }, t("Open this position in the Mahjong view"));
}

/** @type {(text: string, tile: string) => string} "145m2p" without 0m is "14m2p". */
function withoutKind(text, tile) {
  const tiles = (text.match(/\d+[mpsz]/g) ?? []).flatMap(meldTiles);
  return spell({ ...EMPTY, tiles: without(tiles, plain(tile)) });
}
