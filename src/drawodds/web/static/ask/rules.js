// Controls for turns, a mulligan rule, and "how many copies do I need?".

import { live, menu, numberBox, region, tickBox } from "./controls.js";
import { div, field, quiet } from "../dom.js";
import { t } from "../language.js";
import { copiesToTry, NOTHING } from "./plan.js";
import { copiesByName, subjectChoices } from "./subjects.js";

export function turnControls({ store, faultAt }) {
  const starts = () => [
    ["", t("ask.onThePlay")],
    ["draw", t("ask.onTheDraw")],
  ];
  return [
    div(
      "pair",
      field(t("ask.turn"), numberBox(store.cell("turn"), { id: "turn", min: 1 })),
      field(t("ask.first"), menu(store.cell("first"), starts, { id: "first" })),
    ),
    faultAt("turn"),
  ];
}

/** A tick that turns the rule `name` on, with the values of `usual()`, and shows its controls. */
function optional({ store, game, faultAt }, name, usual, controls) {
  const isOn = () => store.get()[name] !== null;
  const set = (on) => store.set({ [name]: on ? usual() : null });
  const cell = (part) => store.cell(name, part);
  const number = (part, attributes) =>
    field(
      t(`ask.${name}.${part}`),
      numberBox(cell(part), { id: `${name}-${part}`, ...attributes }),
    );
  const choice = (part, choices) =>
    field(t(`ask.${name}.${part}`), menu(cell(part), choices, { id: `${name}-${part}` }));
  return [
    live(
      tickBox(t(`ask.${name}`), { get: isOn, set }),
      (label) => (label.control.disabled = !game() && !isOn()),
    ),
    region(isOn, (on) => on && controls({ number, choice })),
    faultAt(name),
  ];
}

export function mulliganControls(form) {
  const { store, subjects } = form;
  const usual = () => ({ subject: subjects()[0].key, low: "2", high: "5", most: "2", aim: "3" });
  return optional(form, "mulligan", usual, ({ number, choice }) => [
    div("pair", number("low"), number("high")),
    choice("subject", () => subjectChoices(subjects(), store.get().mulligan.subject)),
    div("pair", number("most", { min: 1 }), number("aim")),
    quiet(t("ask.mulliganMeaning")),
  ]);
}

export function tuneControls(form) {
  const { store, game } = form;
  const tune = () => store.get().tune;
  const copies = () => (game() ? [...copiesByName(game())] : []);
  const usual = () => {
    const [[card], other] = copies().sort(([, a], [, b]) => b - a);
    return { card, against: other?.[0] ?? NOTHING, target: "90" };
  };
  const cards = (chosen, ...more) => {
    const choices = [...copies().map(([name, count]) => [name, `${name} ×${count}`]), ...more];
    return choices.some(([name]) => name === chosen) ? choices : [[chosen, chosen], ...choices];
  };
  return optional(form, "tune", usual, ({ number, choice }) => {
    const limit = (part) =>
      live(number(part), ({ control }) => {
        control.placeholder = game() ? copiesToTry(tune(), game())[part] : "";
      });
    return [
      div(
        "pair",
        choice("card", () => cards(tune().card)),
        number("target", { max: 100, step: "any" }),
      ),
      choice("against", () => cards(tune().against, [NOTHING, t("ask.deckGrows")])),
      div("pair", limit("low"), limit("high")),
    ];
  });
}
