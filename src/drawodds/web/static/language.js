// @ts-check
// The page's words. As in the library, a message is looked up by its English.

import { loadSetting, saveSetting } from "./saved.js";

/** @type {Map<string, string>} */
let chinese = new Map();
let chosen = String(loadSetting("language") ?? navigator.language);

const wantsChinese = () => chosen.toLowerCase().startsWith("zh");

/** English stands in until the Chinese words have come. */
export const language = () => (wantsChinese() && chinese.size ? "zh" : "en");

/** @type {(code: string, how?: { isLinked?: boolean }) => void} */
export function chooseLanguage(code, how) {
  chosen = code;
  saveSetting("language", code, how);
}

/**
 * `make catalogue` writes this file.
 * @returns {Promise<boolean>} whether the chosen language can be shown
 */
export async function loadWords() {
  if (!wantsChinese() || chinese.size) return true;
  try {
    const response = await fetch(new URL("zh.json", import.meta.url));
    if (response.ok) chinese = new Map(Object.entries(await response.json()));
    return response.ok;
  } catch {
    return false;
  }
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
