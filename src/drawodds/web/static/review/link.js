// @ts-check
// The link that opens a reviewed position in the Mahjong view.

import { el } from "../dom.js";
import { t } from "../language.js";
import { EMPTY, plain, spell } from "../mahjong/piles.js";
import { SAFE, SEATS } from "../mahjong/replay.js";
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

/** @param {any[]} rivers as for `faceUp`. A chi takes the last discard on the left. */
function justCalled([{ melds }, , , left]) {
  const [first, second] = melds.at(-1) ?? [];
  if (!first) return "";
  return plain(first) === plain(second) ? first : left.tiles.at(-1);
}

/** @type {(decision: any, seat: number) => Element} */
export function mahjongLink({ scene, draws }, seat) {
  const rivers = [...scene.rivers.slice(seat), ...scene.rivers.slice(0, seat)];
  const declared = scene.rivers.filter(
    (/** @type {any} */ river) => river !== rivers[0] && river.riichi !== null,
  );
  const values = new URLSearchParams({
    view: "mahjong",
    rules: "riichi",
    hand: scene.hand,
    drawn: scene.drawn ?? "",
    called: scene.drawn ? "" : justCalled(rivers),
    ...faceUp(rivers),
    dora: scene.dora,
    draws: String(draws),
    seatWind: WINDS[scene.seat_wind],
    roundWind: WINDS[scene.round_wind],
  });
  for (const [at, river] of declared.entries())
    values.set(SAFE[rivers.indexOf(river) - 1], scene.riichi[at]);
  return el("a", { href: `#${values}` }, t("Open this position in the Mahjong view"));
}
