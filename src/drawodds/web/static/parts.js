// Pieces that every view's answer has.

import { link } from "./address.js";
import { commandLine, isPasted } from "./command.js";
import { button, div, el, folded, quiet } from "./dom.js";
import { t } from "./language.js";
import { localName } from "./names.js";

export const seatName = localName;

export const heading = (title, isEstimate) =>
  div(
    "row",
    el("h2", {}, title),
    el(
      "span",
      { class: isEstimate ? "badge estimate" : "badge" },
      isEstimate ? t("Estimate") : t("Exact"),
    ),
  );

/** The library's message, with the text that it is about: the word at fault is marked, or else all. */
export function errorBox({ message, text, position }) {
  const box = el("div", { class: "error", role: "alert" }, message);
  if (text != null) {
    const characters = [...text];
    const rest = characters.slice(position).join("");
    const first = rest.match(/^([\p{L}\p{N}_]+|.)/u)?.[0] ?? " ";
    const word = position === undefined ? rest : first;
    box.append(
      el(
        "code",
        {},
        characters.slice(0, position ?? 0).join(""),
        el("mark", {}, word),
        rest.slice(word.length),
      ),
    );
  }
  return box;
}

function copyButton(label, text, shown) {
  const copy = button(
    label,
    async () => {
      try {
        await navigator.clipboard.writeText(text());
        copy.classList.add("copied");
      } catch {
        // Where the clipboard is closed to pages, the text is there to copy by hand.
        if (shown) getSelection().selectAllChildren(shown);
        else prompt(label, text());
      }
    },
    { class: "chip copy", onblur: () => copy.classList.remove("copied") },
  );
  return copy;
}

/** `extra` holds what the state does not, such as the seed of an estimate. */
export const linkButton = (extra = {}) => copyButton(t("Copy link"), () => link(extra));

/** The commands that give the same answer, folded away. Each list of options makes one. */
export function commandBox(command, ...optionLists) {
  const line = (options) => {
    const code = el("code", {}, commandLine(command, options));
    return div(
      "command",
      code,
      copyButton(t("Copy"), () => code.textContent, code),
    );
  };
  return folded(
    t("The same as a command"),
    false,
    optionLists.map(line),
    isPasted(optionLists[0].game ?? optionLists[0].decks?.[0]) && quiet(t("Save the list as deck.txt to run this.")),
  );
}

export function shuffled(cards) {
  const pile = [...cards];
  return cards.map(() => pile.splice(Math.floor(Math.random() * pile.length), 1)[0]);
}

export const copiesOf = (card, cards) => cards.filter((other) => other === card).length;

export function without(cards, card) {
  const at = cards.indexOf(card);
  return cards.filter((_, index) => index !== at);
}

/** The game's cards that are not among those taken, each copy on its own. */
export const remaining = (game, taken) =>
  game.cards.flatMap(({ name, copies }) =>
    Array(Math.max(copies - copiesOf(name, taken), 0)).fill(name),
  );
