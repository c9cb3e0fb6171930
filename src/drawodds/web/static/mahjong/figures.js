// @ts-check
// How the figures of mahjong's answers are worded.

import { el } from "../dom.js";
import { number, percent, t } from "../language.js";
import { tile } from "./tiles.js";

/** @typedef {any} Figures of a hand, a discard or a call, as the library's JSON has them */

const TILE = /\b(\d[mps]|[1-7]z)\b/;

/** @param {string} name */
export const inlineTile = (name) => el("span", { class: "inline-tile" }, tile(name));

/**
 * @param {string} text Each tile that it names is drawn.
 * @param {string[]} [names] of players, which stay text even if they read as tiles
 * @returns {(string | Element)[]}
 */
export function withTiles(text, names = []) {
  const [name, ...others] = names.filter((each) => TILE.test(each)).sort(longestFirst);
  if (name)
    return text.split(name).flatMap((part, at) => [at ? name : "", ...withTiles(part, others)]);
  return text.split(TILE).map((part, at) => (at % 2 ? inlineTile(part) : part));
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
