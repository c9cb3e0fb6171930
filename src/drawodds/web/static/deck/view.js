// @ts-check
// The Deck view: paste one list or two, and get a table of questions about them.

import {
  chip,
  live,
  menu,
  refresh,
  region,
  removeButton,
  section,
  textBox,
  tickBox,
} from "../ask/controls.js";
import { deckInput, filePicker } from "../ask/deck.js";
import { faultBox } from "../ask/form.js";
import { storeOf } from "../ask/store.js";
import { copiesByName } from "../ask/subjects.js";
import { button, debounced, div, el, field, quiet } from "../dom.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { errorBox } from "../parts.js";
import { Latest, Refusal, request } from "../server.js";
import { comparison, headline } from "./table.js";
import { addedRows, OWN_FILE, questionFile, work } from "./work.js";

export { work };

const LISTS = ["deck", "deckTwo"];
const COMMANDER_CARDS = 98; // with two commanders
const LAND = "land";

/** @param {{ signal: AbortSignal }} frame */
export function open({ signal: leaving }) {
  const names = [...LISTS, "groups", "deckQuestions", "deckFile", "deckRows"];
  const store = storeOf(work.show(draw), names, (name) =>
    name === "groups" ? "deckGroups" : name,
  );
  const [output, latest] = [outputPanel(), new Latest(leaving)];
  const soon = debounced(() => latest.run(answer, showRefusal));
  const labels = { questions: t("Questions"), tag: t("Which cards are lands?") };
  /** @type {Record<string, { source: string, game: any }>} The last of each list that was read. */
  const known = {};
  /** @type {Record<string, string>} */
  let readyMade = {};
  /** @type {Record<string, object>} */
  let refused = {};

  const source = (/** @type {string} */ list) => `${store.get()[list]}\n`;
  const pasted = () => LISTS.filter((list) => store.get()[list].trim());
  const listed = (/** @type {string} */ list) =>
    known[list]?.source === source(list) ? known[list].game : null;
  const games = () => pasted().flatMap((list) => known[list]?.game ?? []);
  const faultAt = (/** @type {string} */ place) => faultBox(() => refused, place);

  const cardNames = () => [...new Set(games().flatMap((game) => [...copiesByName(game).keys()]))];
  const isLands = (/** @type {{ name: string }} */ { name }) => name.toLowerCase() === LAND;
  const lacksLands = () =>
    games().some(
      (game) => ![...game.tags, ...copiesByName(game).keys()].some((name) => isLands({ name })),
    );
  /** @type {() => string[]} */
  const ticked = () => store.get().groups.find(isLands)?.cards ?? [];
  const lands = () => ticked().filter((card) => cardNames().includes(card));

  /** @type {(card: string, isLand: boolean) => void} The group is Ask's too. */
  function tick(card, isLand) {
    /** @type {any[]} */
    const groups = store.get().groups;
    const id = Math.max(0, ...groups.map((group) => group.id)) + 1;
    const cards = isLand ? [...ticked(), card] : ticked().filter((other) => other !== card);
    const group = { name: LAND, id, ...groups.find(isLands), cards };
    store.set({ groups: [...groups.filter((other) => !isLands(other)), group] });
  }

  const chosen = () =>
    store.get().deckQuestions || (games()[0]?.deck >= COMMANDER_CARDS ? "commander" : "magic");
  const start = () => (chosen() === OWN_FILE ? store.get().deckFile : (readyMade[chosen()] ?? ""));
  const rows = () => addedRows(store.get().deckRows);
  const file = () => questionFile(start(), rows());

  function draw() {
    latest.stop();
    refused = {};
    refresh(form);
    output.working();
    soon();
  }

  /** @param {any} refusal */
  function showRefusal(refusal) {
    if (refusal.list) refused = { [refusal.list]: refusal };
    refresh(form);
    output.showInstead(refusal.message, refusal.list ? undefined : errorBox(refusal));
  }

  /** @type {(list: string, signal: AbortSignal) => Promise<void>} */
  async function readList(list, signal) {
    try {
      known[list] = {
        source: source(list),
        game: await request("/page/game", { game: source(list) }, signal),
      };
    } catch (error) {
      throw error instanceof Refusal ? Object.assign(error, { list }) : error;
    }
  }

  /** @param {AbortSignal} signal */
  async function answer(signal) {
    if (!pasted().length) return output.showInstead(t("Paste a deck list to begin."));
    if (!readyMade.magic) readyMade = await request("/page/questions", {}, signal);
    for (const list of pasted()) if (!listed(list)) await readList(list, signal);
    refresh(form);
    if (games().some((game) => game.unmarked))
      return output.showInstead(t("Choose the commander or leader first."));
    const tag = lacksLands() && lands().length ? { [LAND]: lands() } : undefined;
    if (lacksLands() && !tag && chosen() !== OWN_FILE)
      return output.showInstead(t("Tick the lands to begin."));
    const options = { decks: pasted().map(source), questions: file(), tag };
    const result = await request("/api/compare", options, signal, labels);
    const isReadyMade = chosen() !== OWN_FILE && !rows().length;
    const asCommand = {
      ...options,
      questions: isReadyMade ? chosen() : "questions.toml",
      seed: result.seed,
    };
    output.show(headline(result), comparison(result, asCommand));
  }

  function save() {
    const href = URL.createObjectURL(new Blob([file()], { type: "application/toml" }));
    el("a", { href, download: "questions.toml" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @type {(list: string, label: string) => Element} */
  const listBox = (list, label) =>
    deckInput({ store, listed: () => listed(list), faultAt }, list, label);
  const landCount = (/** @type {any} */ game) =>
    t("{lands} lands in {cards} cards", {
      lands: lands().reduce((sum, card) => sum + (copiesByName(game).get(card) ?? 0), 0),
      cards: game.deck,
    });
  const landTicks = (/** @type {string[]} */ cards) =>
    el(
      "fieldset",
      { class: "stack tight", id: "lands" },
      el("legend", {}, labels.tag),
      div(
        "ticks",
        cards.map((card) =>
          tickBox(card, {
            get: () => ticked().includes(card),
            set: (/** @type {boolean} */ on) => tick(card, on),
          }),
        ),
      ),
      region(() => games().map(landCount).join("; "), quiet),
    );
  const choices = () => [
    ["magic", t("Magic, 60 cards, on the play")],
    ["commander", t("Commander, multiplayer")],
    [OWN_FILE, t("My own questions")],
  ];
  const choice = {
    get: chosen,
    set: (/** @type {string} */ name) =>
      store.set({ deckQuestions: name, deckFile: store.get().deckFile || start() }),
  };
  const rowList = (/** @type {{ name: string }[]} */ added) =>
    added.map(({ name }, at) =>
      div(
        "named added-row",
        el("code", {}, name),
        removeButton(
          () => name,
          () => store.set({ deckRows: JSON.stringify(added.toSpliced(at, 1)) }),
          `unask-${at}`,
        ),
      ),
    );
  const opener = filePicker(
    (/** @type {string} */ text) =>
      store.set({ deckQuestions: OWN_FILE, deckFile: text, deckRows: "" }),
    (/** @type {string} */ text, /** @type {AbortSignal} */ signal) =>
      request("/page/question-file", { questions: `${text}\n` }, signal, labels),
  );
  const editor = () =>
    field(
      t("The file of questions"),
      textBox(
        store.cell("deckFile"),
        { id: "deckFile", class: "code", rows: 10, wrap: "off" },
        "textarea",
      ),
    );
  const form = el(
    "section",
    { class: "panel stack" },
    div(
      "row",
      store.undoButton,
      button(t("Copy the first list to the second"), () =>
        store.set({ deckTwo: store.get().deck }),
      ),
    ),
    listBox("deck", t("Paste a deck list, or drop its file here")),
    section(
      t("A second list, to compare"),
      () => store.get().deckTwo,
      listBox("deckTwo", t("Second list")),
    ),
    region(
      () => lacksLands() && cardNames(),
      (/** @type {any} */ cards) => cards && landTicks(cards),
    ),
    field(labels.questions, menu(choice, choices, { id: "deckQuestions" })),
    region(
      () => chosen() === OWN_FILE,
      (/** @type {boolean} */ isOwn) => isOwn && editor(),
    ),
    region(rows, rowList),
    quiet(t("To add a row, ask a question about your list in Ask.")),
    div(
      "row",
      live(chip(t("Save the questions"), save, "save"), (/** @type {HTMLButtonElement} */ node) =>
        node.toggleAttribute("disabled", !start()),
      ),
      chip(t("Open saved questions"), opener.choose, "open"),
    ),
    opener.node,
  );
  draw();
  return [form, output.nodes];
}
