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
} from "../ask/controls.js";
import { deckInput, filePicker } from "../ask/deck.js";
import { faultBox } from "../ask/form.js";
import { copiesIn, groupEditor, newCardTicks, showUnsettled } from "../ask/groups.js";
import { meansLands, withSeen } from "../ask/members.js";
import { storeOf } from "../ask/store.js";
import { button, debounced, div, el, field, quiet } from "../dom.js";
import { factsControls, lookUpLabel } from "../facts/controls.js";
import { listKey, readList } from "../facts/kept.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { errorBox } from "../parts.js";
import { Latest, Refusal, request } from "../server.js";
import { compareWhatFits, planOf } from "./plan.js";
import { addedRows, withoutCopies } from "./questions.js";
import { comparison, headline } from "./table.js";
import { OWN_FILE, work } from "./work.js";

export { work };

const LISTS = ["deck", "deckTwo"];
const COMMANDER_CARDS = 98; // with two commanders

/** @param {{ signal: AbortSignal }} frame */
export function open({ signal: leaving }) {
  const names = [...LISTS, "groups", "deckQuestions", "deckFile", "deckRows"];
  const store = storeOf(work.show(draw), names, (name) =>
    name === "groups" ? "deckGroups" : name,
  );
  const [output, latest] = [outputPanel(), new Latest(leaving)];
  const soon = debounced(() => latest.run(answer, showRefusal));
  const labels = { questions: t("Questions"), tag: t("Groups of cards"), cards: lookUpLabel() };
  /** @type {Record<string, { key: string, game: any }>} The last of each list that was read. */
  const known = {};
  /** @type {Record<string, string>} */
  let readyMade = {};
  /** @type {Record<string, object>} */
  let refused = {};
  /** @type {ReturnType<typeof planOf> | null} Once a list has been read. */
  let plan = null;

  const source = (/** @type {string} */ list) => `${store.get()[list]}\n`;
  const pasted = () => LISTS.filter((list) => store.get()[list].trim());
  const listed = (/** @type {string} */ list) =>
    known[list]?.key === listKey(source(list)) ? known[list].game : null;
  const games = () => pasted().flatMap((list) => known[list]?.game ?? []);
  const faultAt = (/** @type {string} */ place) => faultBox(faults, place);
  const faults = () => ({
    ...Object.fromEntries(
      (plan?.groups ?? []).map(({ fault }, at) => [`group${at}`, fault && { message: fault }]),
    ),
    ...refused,
  });

  const chosen = () =>
    store.get().deckQuestions || (games()[0]?.deck >= COMMANDER_CARDS ? "commander" : "magic");
  const start = () => (chosen() === OWN_FILE ? store.get().deckFile : (readyMade[chosen()] ?? ""));
  const rows = () => addedRows(store.get().deckRows);

  function drawForm() {
    const questions = { start: start(), isReadyMade: chosen() !== OWN_FILE, rows: rows() };
    plan = games().length ? planOf(store.get().groups, games(), questions) : null;
    refresh(form);
  }

  function draw() {
    latest.stop();
    refused = {};
    drawForm();
    output.working();
    soon();
  }

  /** @param {any} refusal */
  function showRefusal(refusal) {
    if (refusal.list) refused = { [refusal.list]: refusal };
    drawForm();
    output.showInstead(refusal.message, refusal.list ? undefined : errorBox(refusal));
  }

  /** @type {(list: string, signal: AbortSignal) => Promise<void>} */
  async function read(list, signal) {
    try {
      known[list] = await readList(source(list), signal);
    } catch (error) {
      throw error instanceof Refusal ? Object.assign(error, { list }) : error;
    }
  }

  /** @param {AbortSignal} signal */
  async function answer(signal) {
    if (!pasted().length) return output.showInstead(t("Paste a deck list to begin."));
    if (!readyMade.magic) readyMade = await request("/page/questions", {}, signal);
    for (const list of pasted()) if (!listed(list)) await read(list, signal);
    if (document.activeElement?.id !== "deckFile")
      store.upgrade(withoutCopies(/** @type {any} */ (store.get())));
    store.upgrade({ groups: withSeen(store.get().groups, games()) });
    signal.throwIfAborted();
    drawForm();
    if (!plan) return;
    if (games().some((game) => game.unmarked))
      return output.showInstead(t("Choose the commander or leader first."));
    const fault = plan.groups.find((group) => group.fault)?.fault;
    if (fault) return output.showInstead(fault);
    if (plan.waiting.length) return showUnsettled(output, plan.waiting[0]);
    if (chosen() !== OWN_FILE && !plan.lands.length && games().every((game) => game.isList))
      return output.showInstead(t("Tick the lands to begin."));
    const options = { decks: pasted().map(source), ...plan.options };
    const result = await compareWhatFits(options, signal, labels);
    const isReadyMade = chosen() !== OWN_FILE && !rows().length;
    const asCommand = {
      ...options,
      questions: isReadyMade ? chosen() : "questions.toml",
      seed: result.seed,
    };
    output.show(headline(result), comparison(result, asCommand));
  }

  function save() {
    const text = plan?.toSave ?? start();
    const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
    el("a", { href, download: "questions.toml" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @type {(list: string, label: string) => Element} */
  const listBox = (list, label) =>
    deckInput({ store, listed: () => listed(list), faultAt }, list, label);
  const landCount = (/** @type {any} */ game) =>
    t("{lands} lands in {cards} cards", {
      lands: copiesIn(game, plan?.lands ?? []),
      cards: game.deck,
    });
  const lists = {
    store,
    games,
    faultAt,
    draw,
    leaving,
    sources: () => pasted().map(source),
    groups: () => plan?.groups ?? [],
    waiting: () => plan?.waiting ?? [],
  };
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
  /** @type {(at: number, changes: import("./questions.js").Row[], typing?: string) => void} */
  const replaceRow = (at, changes, typing) =>
    store.set({ deckRows: JSON.stringify(rows().toSpliced(at, 1, ...changes)) }, typing);
  /** @param {number} at */
  function rowEditor(at) {
    const shown = () => plan?.rowNames[at] ?? rows()[at].name;
    const name = {
      get: () => (rows()[at].name === rows()[at].is ? "" : rows()[at].name),
      set: (/** @type {string} */ text) =>
        replaceRow(at, [{ ...rows()[at], name: text }], `row-${at}`),
    };
    const box = textBox(name, { "aria-label": t("Name of the row") });
    return live(
      div(
        "named added-row",
        box,
        removeButton(shown, () => replaceRow(at, []), `unask-${at}`),
      ),
      () => box.setAttribute("placeholder", shown()),
    );
  }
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
    factsControls(lists),
    newCardTicks(lists),
    region(
      () => (plan?.lands.length && !plan.waiting.length ? games().map(landCount).join("; ") : ""),
      (/** @type {string} */ text) => text && el("p", { id: "lands" }, text),
    ),
    section(
      labels.tag,
      () =>
        (plan && !plan.lands.length && !plan.waiting.length) ||
        store.get().groups.some((/** @type {any} */ { name }) => !meansLands(name)),
      groupEditor(lists),
    ),
    field(labels.questions, menu(choice, choices, { id: "deckQuestions" })),
    region(
      () => chosen() === OWN_FILE,
      (/** @type {boolean} */ isOwn) => isOwn && editor(),
    ),
    region(
      () => rows().length,
      (/** @type {number} */ length) => Array.from({ length }, (_, at) => rowEditor(at)),
    ),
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
