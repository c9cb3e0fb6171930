// @ts-check
// The strip that says what is loading, or that it failed to.

import { button, el, redraw } from "../dom.js";
import { marked, t } from "../language.js";

const PARTS = marked({
  pyodide: "Loading Python…",
  numpy: "Loading the fast engines…",
  cards: "Loading card facts…",
  other: "Loading…",
});

/** @type {HTMLElement} */
const strip = el("div", { id: "loading", role: "status", hidden: true });
const [words, bar] = [el("span"), el("progress")];
document.body.append(strip);

/** @param {import("./transport.js").Loading | null} loading */
export function showLoading(loading) {
  strip.hidden = !loading;
  strip.className = "";
  if (!loading) return redraw(strip);
  const text = t(PARTS[loading.part] ?? PARTS.other);
  if (words.textContent !== text) words.textContent = text; // or a screen reader repeats it
  bar.value = loading.share;
  if (!words.isConnected) redraw(strip, words, bar);
}

/** @param {() => void} tryAgain */
export function showFailure(tryAgain) {
  if (strip.className) return;
  [strip.hidden, strip.className] = [false, "failed"];
  redraw(strip, t("A download failed. Check your connection."), button(t("Try again"), tryAgain));
}
