// @ts-check
// The line above a view that says whose work it shows. Once there, it keeps its size, so that no
// button moves between two taps.

import { button, div, el } from "./dom.js";
import { marked, t } from "./language.js";

const MESSAGES = marked({
  link: "This is from a link. Your own work stays saved until you change something here.",
  tab: "Only this tab has this. Your saved work stays until you change something here.",
  saved: "This is your own saved work. Undo takes back each change.",
  overtaken: "Another tab had newer work, which is shown now. Make your last change again.",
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
