// Controls for turns, a mulligan rule, and "how many copies do I need?".

import { live, menu, numberBox, region, tickBox } from "./controls.js";
import { div, field, quiet } from "../dom.js";
import { marked, t } from "../language.js";
import { copiesToTry, NOTHING, UNREAD } from "./plan.js";
import { copiesByName, countedIn, groupSizes, subjectChoices, usualSubject } from "./subjects.js";

const LABELS = marked({
  mulligan: "Take mulligans",
  "mulligan.low": "Keep with at least",
  "mulligan.high": "Keep with at most",
  "mulligan.subject": "Counting these cards",
  "mulligan.most": "Most mulligans",
  "mulligan.aim": "Best number to keep",
  tune: "Find the fewest copies that reach a chance",
  "tune.card": "Copies of",
  "tune.target": "Chance wanted: 90, or 0.9",
  "tune.against": "In place of",
  "tune.low": "Try from",
  "tune.high": "Try up to",
  opening: "My opening hand had exactly…",
  "opening.count": "How many",
  "opening.subject": "Of which cards",
});

export function turnControls({ store, faultAt }) {
  const starts = () => [
    ["", t("no card is drawn")],
    ["draw", t("a card is drawn")],
  ];
  return [
    div(
      "pair",
      field(t("By turn"), numberBox(store.cell("turn"), { id: "turn", min: 1 })),
      field(t("On turn 1"), menu(store.cell("first"), starts, { id: "first" })),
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
      t(LABELS[`${name}.${part}`]),
      numberBox(cell(part), { id: `${name}-${part}`, ...attributes }),
    );
  const choice = (part, choices) =>
    field(t(LABELS[`${name}.${part}`]), menu(cell(part), choices, { id: `${name}-${part}` }));
  return [
    live(
      tickBox(t(LABELS[name]), { get: isOn, set }),
      (label) => (label.control.disabled = !game() && !isOn()),
    ),
    region(isOn, (on) => on && controls({ number, choice })),
    faultAt(name),
  ];
}

const subjectOf = ({ subjects, plan }) => usualSubject(subjects(), plan()?.options.question ?? "");

export function openingControls(form) {
  const { store, subjects } = form;
  const usual = () => ({ subject: store.get().mulligan?.subject ?? subjectOf(form), count: "2" });
  return optional(form, "opening", usual, ({ number, choice }) =>
    div(
      "pair",
      number("count"),
      choice("subject", () => subjectChoices(subjects(), store.get().opening.subject)),
    ),
  );
}

export function mulliganControls(form) {
  const { store, subjects } = form;
  const usual = () => ({ subject: subjectOf(form), low: "2", high: "5", most: "2", aim: "3" });
  return optional(form, "mulligan", usual, ({ number, choice }) => [
    div("pair", number("low"), number("high")),
    choice("subject", () => subjectChoices(subjects(), store.get().mulligan.subject)),
    div("pair", number("most", { min: 1 }), number("aim")),
    quiet(t("Each mulligan deals a full hand and costs one card of it. The cards put back leave the count nearest the best number.")),
  ]);
}

export function tuneControls(form) {
  const { store, game } = form;
  const tune = () => store.get().tune;
  const copies = () => (game() ? [...copiesByName(game())] : []);
  const groups = () => (game() ? [...groupSizes(game(), form.plan()?.groups ?? [])] : []);
  const usual = () => {
    const card = countedIn(form.plan()?.options.question ?? "", [...groups(), ...copies()].map(([name]) => name));
    if (groups().some(([name]) => name === card)) return { card, against: UNREAD, target: "90" };
    const most = copies().sort(([, a], [, b]) => b - a).map(([name]) => name);
    const chosen = card ?? most[0];
    return { card: chosen, against: most.find((name) => name !== chosen) ?? NOTHING, target: "90" };
  };
  const cards = (chosen, counts, ...more) => {
    const choices = [...counts.map(([name, count]) => [name, `${name} ×${count}`]), ...more];
    return choices.some(([name]) => name === chosen) ? choices : [[chosen, chosen], ...choices];
  };
  return optional(form, "tune", usual, ({ number, choice }) => {
    const limit = (part) =>
      live(number(part), ({ control }) => {
        control.placeholder = game() ? copiesToTry(tune(), game(), form.plan()?.groups ?? [])[part] : "";
      });
    return [
      div(
        "pair",
        choice("card", () => cards(tune().card, [...groups(), ...copies()])),
        number("target", { max: 100, step: "any" }),
      ),
      choice("against", () => cards(tune().against, copies(), [UNREAD, t("the cards that the question does not read")], [NOTHING, t("nothing: the deck's size changes")])),
      div("pair", limit("low"), limit("high")),
    ];
  });
}
