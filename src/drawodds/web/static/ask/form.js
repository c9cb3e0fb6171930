// The Ask view's form: where each control stands, and where each fault is shown.

import { questionBuilder } from "./builder.js";
import { chip, live, menu, region, section, textBox } from "./controls.js";
import { deckInput } from "./deck.js";
import { div, el, field, quiet } from "../dom.js";
import examples, { deckExamples } from "./examples.js";
import { groupEditor } from "./groups.js";
import { language, t } from "../language.js";
import { errorBox } from "../parts.js";
import { usesRows } from "./plan.js";
import { playerRows } from "./players.js";
import { mulliganControls, tuneControls, turnControls } from "./rules.js";
import { OWN_DECK, SITUATION } from "./store.js";

/** The page's name for each of the library's flags. */
export const fieldLabels = () => ({
  ...Object.fromEntries(SITUATION.map((name) => [name, t(name)])),
  wild: t("ask.wild"),
  tag: t("groups"),
  vary: t("ask.tune.card"),
  against: t("ask.tune.against"),
  target: t("ask.tune.target"),
});

function faultBox(faults, place) {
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
  const { store, plan } = form;
  const showsRows = () => usesRows(store.get()) && !store.get().question;
  const cell = {
    get: () => (showsRows() && plan()?.isWritten ? plan().options.question : store.get().question),
    set: (question) => store.set({ question, use: "" }, "question"),
  };
  return [
    formula(form, "question", t("question"), cell),
    region(
      () => usesRows(store.get()) && !showsRows(),
      (isKeptAside) => isKeptAside && quiet(t("ask.notAsked")),
    ),
  ];
}

function exampleChips({ store, preset, game }) {
  const list = () => (preset() ? examples[preset().name] : game() && deckExamples(game())) ?? [];
  const choice = ([english, chinese, values], index) =>
    chip(
      language() === "zh" ? chinese : english,
      () => store.useExample(values),
      `example-${index}`,
    );
  return region(list, (all) => all.map(choice), el("div", { class: "row", id: "examples" }));
}

function situationFields(form) {
  const { store, game } = form;
  const line = (name, placeholder) =>
    formula(form, name, fieldLabels()[name], store.cell(name), { placeholder });
  const lines = (name, placeholder) =>
    formula(form, name, `${t(name)} (${t("onePerLine")})`, store.cell(name), {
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
    [OWN_DECK, t("ownDeck")],
  ];
  const uses = (...names) => names.flatMap((name) => store.get()[name]).some(Boolean);
  const part = (title, names, ...children) =>
    section(t(title), () => !preset() || uses(...names), children);
  const groups = () => part("groups", ["groups"], groupEditor(form));
  const layout = (isPreset) => [
    !isPreset && [deckInput(form), groups()],
    exampleChips(form),
    playerRows(form),
    questionField(form),
    div("row", el("button", { class: "primary" }, t("answer")), store.undoButton),
    part("builder", ["rows"], questionBuilder(form)),
    isPreset && groups(),
    part("ask.turns", ["turn", "mulligan"], turnControls(form), mulliganControls(form)),
    part("ask.copies", ["tune"], tuneControls(form)),
    section(t("situation"), () => uses(...SITUATION), situationFields(form)),
  ];
  return el(
    "form",
    { class: "panel stack", onsubmit, novalidate: true },
    field(t("game"), menu(gameCell, choices, { id: "game" })),
    region(() => Boolean(preset()), layout, div("stack")),
  );
}
