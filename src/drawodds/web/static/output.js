// @ts-check
// The panel with a view's answer, and its headline, which stays in view.

import { button, div, el, quiet, redraw } from "./dom.js";
import { t } from "./language.js";

/** @typedef {string | { text: unknown, actions: unknown }} Summary */

export function outputPanel() {
  /** @type {HTMLElement} */
  const panel = el("section", {
    class: "panel stack",
    id: "output",
    "aria-live": "polite",
    tabindex: -1,
  });
  const [actions, reveal] = [div("row"), () => panel.scrollIntoView({ block: "start" })];
  const line = button("", reveal);
  /** @type {HTMLElement} */
  const headline = el("div", { id: "headline" }, line, actions);
  let focusedKey = "";

  /** @param {Summary} summary */
  function summarise(summary) {
    const parts = typeof summary === "string" ? { text: summary, actions: [] } : summary;
    redraw(line, parts.text);
    redraw(actions, parts.actions);
  }

  /** @param {boolean} isInert */
  function setInert(isInert) {
    for (const part of panel.children) part.toggleAttribute("inert", isInert);
  }

  /** The panel holds the keyboard's focus while the control that had it is gone. */
  function holdFocus() {
    const focused = document.activeElement;
    if (focused === panel || !(panel.contains(focused) || actions.contains(focused))) return;
    focusedKey = focused?.getAttribute("data-key") ?? "";
    panel.focus({ preventScroll: true });
  }

  /** Call this as soon as the state changes: the old figures fade, and cannot be clicked. */
  function working() {
    holdFocus();
    panel.setAttribute("aria-busy", "true");
    setInert(true);
    summarise(t("Working…"));
  }

  /**
   * @param {Summary} summary the answer in one line, or what is missing for one
   * @param {...unknown} parts
   */
  function show(summary, ...parts) {
    holdFocus();
    panel.removeAttribute("aria-busy");
    redraw(panel, parts);
    setInert(false);
    summarise(summary);
    if (document.activeElement !== panel || !focusedKey) return;
    /** @type {HTMLElement[]} */
    const keyed = [panel, actions].flatMap((part) => [
      ...part.querySelectorAll("[data-key]:enabled"),
    ]);
    (keyed.find(({ dataset }) => dataset.key === focusedKey) ?? keyed[0])?.focus({
      preventScroll: true,
    });
  }

  /** @type {(message: string, part?: Element) => void} Says why there is no answer. */
  const showInstead = (message, part = quiet(message)) =>
    show(message, el("h2", {}, t("Answer")), part);

  return { nodes: [panel, headline], working, show, showInstead, reveal };
}
