// The panel with a view's answer, and its headline, which stays in view.

import { button, el, redraw } from "./dom.js";
import { t } from "./language.js";

export function outputPanel() {
  const panel = el("section", { class: "panel stack", id: "output", "aria-live": "polite" });
  const headline = button("", () => panel.scrollIntoView({ block: "start" }), { id: "headline" });
  const summarise = (summary) => headline.replaceChildren(summary);

  /** Call this as soon as the state changes: the old figures fade, and cannot be clicked. */
  function working() {
    panel.setAttribute("aria-busy", "true");
    for (const part of panel.children) part.inert = true;
    summarise(t("working"));
  }

  /** `summary` is the answer in one line, or what is missing for one. */
  function show(summary, ...parts) {
    panel.removeAttribute("aria-busy");
    redraw(panel, parts);
    for (const part of panel.children) part.inert = false;
    summarise(summary);
  }

  return { nodes: [panel, headline], working, show, summarise };
}
