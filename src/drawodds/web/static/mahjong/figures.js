// @ts-check
// How the figures of mahjong's answers are worded.

import { el } from "../dom.js";
import { number, percent, t } from "../language.js";
import { tile } from "./tiles.js";

/** @typedef {any} Figures of a hand, a discard or a call, as the library's JSON has them */

/** @param {string} text Each tile that it names is drawn. */
export const withTiles = (text) =>
  text
    .split(/\b(\d[mps]|[1-7]z)\b/)
    .map((part, at) => (at % 2 ? el("span", { class: "inline-tile" }, tile(part)) : part));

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
