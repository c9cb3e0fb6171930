// The page's words, in English or Simplified Chinese.

import { read } from "./address.js";
import * as ask from "./ask/words.js";
import * as audit from "./audit/words.js";
import * as doudizhu from "./doudizhu/words.js";
import * as mahjong from "./mahjong/words.js";
import * as shared from "./words.js";

export const WORD_LISTS = [shared, ask, doudizhu, mahjong, audit];
const [english, chinese] = ["en", "zh"].map((code) =>
  Object.assign({}, ...WORD_LISTS.map((list) => list[code])),
);

export const language = () =>
  read("lang", navigator.language).toLowerCase().startsWith("zh") ? "zh" : "en";

const words = () => (language() === "zh" ? chinese : english);

export const t = (key, values = {}) =>
  words()[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** The page's own word for something that the server named, if it has one. */
export const translated = (key, otherwise) =>
  Object.hasOwn(words(), key) ? words()[key] : otherwise;

export const number = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** Never rounds to 0% or 100% what is neither. */
export function percent(chance, digits = 4) {
  const [value, step] = [100 * chance, 10 ** -digits];
  if (value > 0 && value < step) return `${value.toExponential(1)}%`;
  if (value < 100 && value > 100 - step) return `>${(100 - step).toFixed(digits)}%`;
  return `${value.toFixed(digits)}%`;
}
