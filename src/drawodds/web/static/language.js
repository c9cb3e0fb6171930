// @ts-check
// The page's words. As in the library, a message is looked up by its English.

import { load, save } from "./saved.js";

/** @type {Map<string, string>} */
let chinese = new Map();
let chosen = String(load("language") ?? navigator.language);

export const language = () => (chosen.toLowerCase().startsWith("zh") ? "zh" : "en");

/** @param {string} code */
export function chooseLanguage(code) {
  chosen = code;
  save("language", code);
}

/** `make catalogue` writes this file. */
export async function loadWords() {
  if (language() !== "zh" || chinese.size) return;
  const response = await fetch(new URL("zh.json", import.meta.url));
  chinese = new Map(Object.entries(await response.json()));
}

/**
 * @param {string} message
 * @param {Record<string, unknown>} [values]
 */
export function t(message, values) {
  const words = (language() === "zh" && chinese.get(message)) || message;
  return values ? words.replace(/\{(\w+)\}/g, (_, name) => String(values[name])) : words;
}

/**
 * Puts a message, or a list or table of them, in the catalogue, for `t` to look up later.
 * @template {string | string[] | Record<string, string>} T
 * @param {T} messages
 * @returns {T extends string ? T : T extends string[] ? string[] : Record<string, string>}
 */
export const marked = (messages) => /** @type {any} */ (messages);

/** @param {number} value */
export const number = (value, digits = 0) =>
  value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

const LEAST_SHOWN = 1e-10;

/** @param {number} chance Never rounded to 0% or 100% if it is neither. */
export function percent(chance, digits = 4) {
  const [value, step] = [100 * chance, 10 ** -digits];
  if (value > 0 && value < step) {
    const shown = Math.max(value, LEAST_SHOWN).toLocaleString("en", {
      maximumSignificantDigits: 2,
    });
    return `${value < LEAST_SHOWN ? "<" : ""}${shown}%`;
  }
  if (value < 100 && value > 100 - step) return `>${(100 - step).toFixed(digits)}%`;
  return `${value.toFixed(digits)}%`;
}
