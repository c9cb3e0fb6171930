// The command line that gives the same answer.

import { SCRYFALL } from "./facts/kept.js";

const isWindows = () => /^win/i.test(navigator.userAgentData?.platform ?? navigator.platform);

/** Double quotes suit sh, cmd and PowerShell alike, unless the text has what they expand. */
function shellWord(value) {
  const text = String(value);
  if (/^[\w.=:+/-]+$/.test(text)) return text;
  if (!/["$`\\]|!(?!=)/.test(text)) return `"${text}"`;
  return `'${text.replaceAll("'", isWindows() ? "''" : "'\\''")}'`;
}

export const isPasted = (game = "") => game.includes("\n");
const DECK_FILES = ["deck.txt", "second.txt"];

export function commandLine(command, { game, decks, question, hand, log, gone, cards, ...options }) {
  if (cards) options.cards = cards.title === SCRYFALL ? "scryfall" : cards.title;
  const subject = question ?? hand ?? (log && "log.txt");
  const named = decks ? DECK_FILES.slice(0, decks.length) : [isPasted(game) ? "deck.txt" : game, subject];
  const words = ["drawodds", command, ...named.filter((word) => word !== undefined)];
  for (const [name, value] of Object.entries(options)) {
    const flag = `--${name.replaceAll("_", "-")}`;
    if (value === true) words.push(flag);
    else if (value?.constructor === Object) {
      for (const [key, items] of Object.entries(value))
        words.push(flag, `${key}=${[items].flat().join(",")}`);
    } else if (value != null && value !== false)
      for (const item of [value].flat()) words.push(flag, item);
  }
  return words.map(shellWord).join(" ");
}
