// Rows such as "at least 1 of these cards", which make a question with no formula.

import { chip, menu, numberBox, region, removeButton } from "./controls.js";
import { div, el, field, quiet } from "../dom.js";
import { t } from "../language.js";
import { subjectChoices } from "./subjects.js";

/** Whoever changes a row wants the rows asked. */
const asking = (cell) => ({
  get: cell.get,
  set: (value, how) => cell.set(value, { ...how, also: { use: "rows" } }),
});

export function questionBuilder({ store, subjects, faultAt }) {
  const setRows = asking(store.cell("rows")).set;

  function editor(_, index) {
    const cell = (name) => asking(store.cell("rows", index, name));
    const signs = () => [">=", "<=", "=="].map((sign) => [sign, t(sign)]);
    const remove = () => store.set({ rows: store.get().rows.toSpliced(index, 1) });
    return [
      div(
        "builder-row",
        menu(cell("comparison"), signs, { "aria-label": t("comparison") }),
        numberBox(cell("count"), { "aria-label": t("howMany") }),
        menu(cell("subject"), () => subjectChoices(subjects(), cell("subject").get()), {
          "aria-label": t("ofWhat"),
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
    ["", t("and")],
    ["or", t("or")],
    ["has", t("ask.roles")],
  ];
  const sources = () => [
    ["rows", t("ask.useRows")],
    ["", t("ask.useTyped")],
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
        length > 1 && menu(asking(store.cell("join")), joins, { "aria-label": t("joinRows") }),
        canAdd && div("row", chip(t("addRow"), add, "add-row")),
      ],
    ),
    faultAt("rows"),
    region(
      () => store.get().join === "has" && store.get().rows.length > 1,
      (isRoles) => isRoles && quiet(t("ask.rolesMeaning")),
    ),
    region(
      hasTwoQuestions,
      (hasTwo) => hasTwo && field(t("ask.use"), menu(store.cell("use"), sources, { id: "use" })),
    ),
  );
}
