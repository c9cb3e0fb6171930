// @ts-check
// The button that looks a list's cards up, and the place for a file of card facts.

import { chip, region } from "../ask/controls.js";
import { fileChooser, takeDrops } from "../ask/deck.js";
import { leftToFacts, namesIn } from "../ask/members.js";
import { button, div, el, quiet, redraw } from "../dom.js";
import { t } from "../language.js";
import { errorBox } from "../parts.js";
import { Latest, Refusal, request } from "../server.js";
import { factsIn } from "./file.js";
import { forgetFacts, hasFacts, keepFile, readList } from "./kept.js";
import { lookUp } from "./scryfall.js";

const MOST_NAMED = 8;

export const lookUpLabel = () => t("Look up the cards on Scryfall");

/** @param {any[]} games */
function coverage(games) {
  if (!games.some((game) => game.factNames.length)) return "";
  const lacking = [...new Set(games.flatMap((game) => game.lacking))];
  if (!lacking.length) return t("All {count} cards have facts.", { count: namesIn(games).length });
  const shown = [...lacking.slice(0, MOST_NAMED), ...(lacking.length > MOST_NAMED ? ["…"] : [])];
  return t("No facts yet: {cards}", { cards: shown.join("; ") });
}

/**
 * @param {object} view
 * @param {any} view.store
 * @param {() => string[]} view.sources the text of each list
 * @param {() => any[]} view.games the lists as they were last read
 * @param {() => void} view.draw
 * @param {AbortSignal} view.leaving
 */
export function factsControls({ store, sources, games, draw, leaving }) {
  const [status, latest] = [div("stack tight"), new Latest(leaving)];

  /** @param {AbortSignal} signal */
  async function readAll(signal) {
    const lists = await Promise.all(sources().map((source) => readList(source, signal)));
    return lists.map(({ game }) => game);
  }

  /**
   * @param {(names: string[], signal: AbortSignal) => Promise<void>} get
   * @param {(cause: string) => string} worded
   */
  function getFacts(get, worded = (cause) => cause) {
    redraw(status, quiet(t("Working…")));
    /** @param {AbortSignal} signal */
    const work = async (signal) => {
      await get(namesIn(await readAll(signal)), signal);
      const lists = await readAll(signal);
      if (!lists.some((game) => game.factNames.length))
        throw new Refusal({ error: t("Scryfall has none of these cards. Its names are English.") });
      store.set({ groups: leftToFacts(store.get().groups, lists) });
      redraw(status);
      draw();
    };
    latest.run(work, (/** @type {Error} */ { message }) => {
      redraw(status, errorBox(/** @type {any} */ ({ message: worded(message) })));
      draw(); // the batches before the fault are kept
    });
  }

  /** @type {(file: File, names: string[], signal: AbortSignal) => Promise<void>} */
  async function readFile(file, names, signal) {
    const cards = { title: file.name, text: await factsIn(file, names) };
    const tried = (cards.text ? sources() : []).map((game) =>
      request("/page/game", { game, cards }, signal),
    );
    if (!(await Promise.all(tried)).some((game) => game.usesSentFacts))
      throw new Refusal({ error: t("it has none of these cards") });
    keepFile(cards);
  }

  /** @param {File} file */
  const load = (file) =>
    getFacts(
      (names, signal) => readFile(file, names, signal),
      (cause) => t("The file was not opened: {cause}", { cause }),
    );
  const forget = () => {
    forgetFacts();
    draw();
  };
  const picker = fileChooser(load);
  const node = el(
    "fieldset",
    { class: "stack tight", id: "facts" },
    el("legend", {}, t("Card facts")),
    region(
      hasFacts,
      (/** @type {boolean} */ hasAny) => [
        button(lookUpLabel(), () => getFacts(lookUp), { "data-key": "look-up" }),
        chip(t("Open a file of facts"), () => picker.click(), "open-facts"),
        hasAny && chip(t("Forget the facts"), forget, "forget-facts"),
      ],
      div("row"),
    ),
    status,
    region(
      () => coverage(games()),
      (/** @type {string} */ text) => text && el("p", { role: "status" }, text),
    ),
    quiet(
      t(
        "Magic's lands, colours and costs. Only the cards' names are sent, and what is found is kept in this browser. A file can be dropped here.",
      ),
    ),
    picker,
  );
  takeDrops(node, load);
  return region(
    () => games().length > 0 && games().every((game) => game.isList),
    (/** @type {boolean} */ hasLists) => hasLists && node,
  );
}
