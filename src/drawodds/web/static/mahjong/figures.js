// @ts-check
// How the figures of mahjong's answers are worded.

import { el } from "../dom.js";
import { number, percent, t } from "../language.js";
import { tile } from "./tiles.js";

/** @typedef {any} Figures of a hand, a discard or a call, as the library's JSON has them */

const TILES = /\b(\d{1,4}[mps]|[1-7]{1,4}z)\b/;

/** @param {string} meld as the library writes it, such as "406p" */
export const meldTiles = (meld) => [...meld.slice(0, -1)].map((number) => number + meld.at(-1));

/** @param {string} name */
export const inlineTile = (name) => el("span", { class: "inline-tile" }, tile(name));

/**
 * @param {string} text Each tile or meld that it names is drawn.
 * @param {string[]} [names] of players, which stay text even if they read as tiles
 * @returns {(string | Element)[]}
 */
export function withTiles(text, names = []) {
  const [name, ...others] = names.filter((each) => TILES.test(each)).sort(longestFirst);
  if (name)
    return text.split(name).flatMap((part, at) => [at ? name : "", ...withTiles(part, others)]);
  return text.split(TILES).flatMap((part, at) => (at % 2 ? meldTiles(part).map(inlineTile) : part));
}

/** @type {(one: string, other: string) => number} */
const longestFirst = (one, other) => other.length - one.length;

/** @param {...unknown} facts */
export const joined = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {Figures} hand */
export const mark = (hand) => (hand.estimate ? "~" : "");

/** @type {(worth: number, sign: string) => string} A tiny loss is 0, and not -0. */
export const points = (worth, sign) =>
  t("{points} points", { points: sign + number(Math.round(worth) || 0) });

/** @param {number} danger */
export const risk = (danger) => (danger ? `~${percent(danger, 1)}` : "0%");

/** @param {Figures} hand */
export function distance(hand) {
  if (hand.distance === null) return t("cannot win");
  return hand.distance === 0 ? t("ready") : t("{distance} away (shanten {shanten})", hand);
}
