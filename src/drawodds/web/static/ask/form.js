// The Ask view's form: where each control stands, and where each fault is shown.

import { questionBuilder } from "./builder.js";
import { chip, live, menu, region, section, textBox } from "./controls.js";
import { deckInput } from "./deck.js";
import { div, el, field, quiet } from "../dom.js";
import examples, { deckExamples } from "./examples.js";
import { factsControls, lookUpLabel } from "../facts/controls.js";
import { groupEditor, newCardTicks } from "./groups.js";
import { marked, t } from "../language.js";
import { localQuestion } from "../names.js";
import { errorBox } from "../parts.js";
import { usesRows } from "./plan.js";
import { playerRows } from "./players.js";
import { mulliganControls, openingControls, tuneControls, turnControls } from "./rules.js";
import { OWN_DECK, SITUATION } from "./store.js";

const LABELS = marked({
  deal: "Deal",
  seen: "Seen",
  wild: "Wild cards",
  holds: "Holds",
  range: "Range",
  given: "Given",
  term: "Own terms",
  then: "Steps after the deal",
});

/** The page's name for each of the library's flags. */
export const fieldLabels = () => ({
  ...Object.fromEntries(SITUATION.map((name) => [name, t(LABELS[name])])),
  tag: t("Groups of cards"),
  cards: lookUpLabel(),
  vary: t("Copies of"),
  against: t("In place of"),
  target: t("Chance wanted: 90, or 0.9"),
});

export function faultBox(faults, place) {
  const node = el("div", { class: "stack", id: `${place}-error` });
  const read = () => {
    const fault = faults()[place];
    return fault && { message: fault.message, text: fault.text, position: fault.position };
  };
  const build = (fault) => {
    if (fault) node.closest("details")?.setAttribute("open", "");
    return fault && errorBox(fault);
  };
  return region(read, build, node);
}

/** A text that goes to the library as it is, with its fault below it. */
function formula({ faults, faultAt }, name, label, cell, attributes = {}) {
  const all = { id: name, class: "code", "aria-describedby": `${name}-error`, ...attributes };
  const box = textBox(cell, all, attributes.rows ? "textarea" : "input");
  const mark = () => box.setAttribute("aria-invalid", String(name in faults()));
  return live(div("stack tight", field(label, box), faultAt(name)), mark);
}

/** With nothing typed, the field shows the rows' formula. Rows never replace a typed question. */
function questionField(form) {
  const { store, plan, preset } = form;
  const typed = () => {
    const { question } = store.get();
    const isExample = examples[preset()?.name]?.some(([, values]) => values.question === question);
    const isTyping = document.activeElement?.id === "question";
    return isExample && !isTyping ? localQuestion(question, preset()) : question;
  };
  const showsRows = () => usesRows(store.get()) && !store.get().question;
  const cell = {
    get: () => (showsRows() && plan()?.isWritten ? plan().options.question : typed()),
    set: (question) => store.set({ question, use: "" }, "question"),
  };
  return [
    formula(form, "question", t("Question"), cell),
    region(
      () => usesRows(store.get()) && !showsRows(),
      (isKeptAside) => isKeptAside && quiet(t("This text is kept, but the rows are what is asked.")),
    ),
  ];
}

function exampleChips({ store, preset, game }) {
  const list = () => (preset() ? examples[preset().name] : game() && deckExamples(game())) ?? [];
  const choice = ([title, values], index) =>
    chip(t(title), () => store.useExample(values), `example-${index}`);
  return region(list, (all) => all.map(choice), el("div", { class: "row", id: "examples" }));
}

function situationFields(form) {
  const { store, game } = form;
  const line = (name, placeholder) =>
    formula(form, name, fieldLabels()[name], store.cell(name), { placeholder });
  const lines = (name, placeholder) =>
    formula(form, name, `${t(LABELS[name])} (${t("one on each line")})`, store.cell(name), {
      rows: 2,
      placeholder,
    });
  return region(
    () => [Object.entries(game()?.seats ?? { hand: 7 }), game()?.wild ?? []],
    ([seats, wild]) => [
      line("deal", seats.map((seat) => seat.join("=")).join(",")),
      div("pair", line("seen"), line("wild", wild.join(","))),
      lines("holds", `${seats[0][0]}=…`),
      lines("range", `${seats[0][0]}=QQ+,AKs`),
      lines("given", "count(…) >= 1"),
      lines("term", "name=…"),
      lines("then", "draw(0..3)"),
    ],
    div("stack"),
  );
}

/** `view` has the store, and functions that give the game, plan and faults as they are now. */
export function askForm(view, games, onsubmit) {
  const { store, preset, plan, faults } = view;
  const form = {
    ...view,
    subjects: () => plan()?.subjects ?? [],
    faultAt: (place) => faultBox(faults, place),
  };
  const gameCell = { get: () => preset()?.name ?? OWN_DECK, set: store.changeGame };
  const choices = () => [
    ...games.map(({ name, title }) => [name, title]),
    [OWN_DECK, t("My own deck list")],
  ];
  const uses = (...names) => names.flatMap((name) => store.get()[name]).some(Boolean);
  const part = (title, names, ...children) =>
    section(title, () => !preset() || uses(...names), children);
  const lists = {
    ...form,
    games: () => (view.game() ? [view.game()] : []),
    groups: () => plan()?.groups ?? [],
    waiting: () => plan()?.waiting ?? [],
  };
  const groups = () => part(t("Groups of cards"), ["groups"], groupEditor(lists));
  const layout = (isPreset) => [
    !isPreset && [deckInput(form), factsControls(lists), newCardTicks(lists), groups()],
    exampleChips(form),
    playerRows(form),
    questionField(form),
    div("row", el("button", { class: "primary" }, t("Answer")), store.undoButton),
    part(t("Build a question from rows"), ["rows"], questionBuilder(form)),
    isPreset && groups(),
    part(
      t("Turns and mulligans"),
      ["turn", "mulligan", "opening"],
      [turnControls, mulliganControls, openingControls].map((controls) => controls(form)),
    ),
    part(t("How many copies do I need?"), ["tune"], tuneControls(form)),
    section(t("Seats, known cards, conditions and steps"), () => uses(...SITUATION), situationFields(form)),
  ];
  return el(
    "form",
    { class: "panel stack", onsubmit, novalidate: true },
    field(t("Game"), menu(gameCell, choices, { id: "game" })),
    region(() => Boolean(preset()), layout, div("stack")),
  );
}
