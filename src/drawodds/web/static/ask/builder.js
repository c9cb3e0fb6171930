// Rows such as "at least 1 of these cards", which make a question with no formula.

import { chip, menu, numberBox, region, removeButton } from "./controls.js";
import { div, el, field, quiet } from "../dom.js";
import { marked, t } from "../language.js";
import { subjectChoices } from "./subjects.js";

const SIGNS = marked({ ">=": "at least", "<=": "at most", "==": "exactly" });

/** Whoever changes a row wants the rows asked. */
const asking = (cell) => ({
  get: cell.get,
  set: (value, how) => cell.set(value, { ...how, also: { use: "rows" } }),
});

export function questionBuilder({ store, subjects, faultAt }) {
  const setRows = asking(store.cell("rows")).set;

  function editor(_, index) {
    const cell = (name) => asking(store.cell("rows", index, name));
    const signs = () => Object.entries(SIGNS).map(([sign, word]) => [sign, t(word)]);
    const remove = () => store.set({ rows: store.get().rows.toSpliced(index, 1) });
    return [
      div(
        "builder-row",
        menu(cell("comparison"), signs, { "aria-label": t("Comparison") }),
        numberBox(cell("count"), { "aria-label": t("How many") }),
        menu(cell("subject"), () => subjectChoices(subjects(), cell("subject").get()), {
          "aria-label": t("Of which cards"),
        }),
        removeButton(() => t("row"), remove, `row-${index}`),
      ),
      faultAt(`row${index}`),
    ];
  }

  function add() {
    const { rows } = store.get();
    const unused = subjects().find(({ key }) => !rows.some((row) => row.subject === key));
    setRows([...rows, { comparison: ">=", count: "1", subject: (unused ?? subjects()[0]).key }]);
  }

  const joins = () => [
    ["", t("All rows must hold")],
    ["or", t("Any row may hold")],
    ["has", t("Different cards for these roles")],
  ];
  const sources = () => [
    ["rows", t("The rows, not the typed question")],
    ["", t("The typed question, not the rows")],
  ];
  const hasTwoQuestions = () => {
    const { rows, question, use } = store.get();
    return rows.length > 0 && (question !== "" || use !== "rows");
  };
  return el(
    "div",
    { class: "stack tight", id: "builder" },
    region(
      () => [store.get().rows.length, subjects().length > 0],
      ([length, canAdd]) => [
        Array.from({ length }, editor),
        length > 1 && menu(asking(store.cell("join")), joins, { "aria-label": t("How the rows combine") }),
        canAdd && div("row", chip(t("Add a row"), add, "add-row")),
      ],
    ),
    faultAt("rows"),
    region(
      () => store.get().join === "has" && store.get().rows.length > 1,
      (isRoles) => isRoles && quiet(t("All rows must hold, and no card counts for two of the “at least” rows.")),
    ),
    region(
      hasTwoQuestions,
      (hasTwo) => hasTwo && field(t("What is asked"), menu(store.cell("use"), sources, { id: "use" })),
    ),
  );
}
