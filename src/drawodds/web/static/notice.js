// @ts-check
// The line above a view that says whose work it shows. Once there, it keeps its size, so that no
// button moves between two taps.

import { button, div, el } from "./dom.js";
import { marked, t } from "./language.js";

const MESSAGES = marked({
  link: "This is from a link. Your work stays until you edit here.",
  tab: "Only this tab has this. An edit will save it.",
  saved: "This is your own saved work.",
  overtaken: "Another tab had newer work. Repeat your last change.",
});

/** @param {() => void} showSaved */
export function workNotice(showSaved) {
  const lines = Object.entries(MESSAGES).map(([name, text]) => [name, el("span", {}, t(text))]);
  const back = button(t("Show mine"), showSaved, { class: "chip" });
  /** @type {HTMLElement} */
  const node = el(
    "div",
    { id: "whose", class: "notice", role: "status", hidden: true },
    div("overlaid", ...lines.map(([, line]) => line)),
    back,
  );

  /** @param {string} said a name among the messages */
  function say(said) {
    node.hidden &&= said === "saved";
    for (const [name, line] of lines) line.classList.toggle("unsaid", name !== said);
    back.classList.toggle("unsaid", !["link", "tab"].includes(said));
  }

  return { node, say };
}
