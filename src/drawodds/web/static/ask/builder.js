// Rows such as "at least 1 of these cards", which write the question's text.

import { button, div, el, redraw, select } from "../dom.js";
import { t } from "../language.js";

export const quoted = (text) => `'${String(text).replace(/['\\]/g, "\\$&")}'`;

/** What a row can count, as [condition, label] pairs. */
function subjects(game, groups) {
  const values = Object.entries(game.attributes).flatMap(([attribute, all]) =>
    all.map((value) =>
      attribute === "name"
        ? [game.tags.length ? `name == ${quoted(value)}` : quoted(value), value]
        : [
            `${attribute} == ${typeof value === "number" ? value : quoted(value)}`,
            `${attribute} ${value}`,
          ],
    ),
  );
  return [
    ...Object.keys(groups).map((name) => [name, name]),
    ...game.tags.map((tag) => [quoted(tag), `#${tag}`]),
    ...values,
  ];
}

export function questionBuilder(onquestion) {
  const node = el("div", { class: "stack tight", id: "builder" });
  let rows = [];
  let choices = [];
  let joiner = "and";

  const emit = () =>
    onquestion(
      rows
        .map(({ subject, comparison, count }) => `count(${subject}) ${comparison} ${count}`)
        .join(` ${joiner} `),
    );

  function editor(row, index) {
    const set = (name) => (value) => {
      row[name] = value;
      emit();
    };
    const remove = () => {
      rows.splice(index, 1);
      draw();
      emit();
    };
    const oninput = ({ target }) => set("count")(target.value || "0");
    return div(
      "builder-row",
      select(
        [">=", "<=", "=="].map((sign) => [sign, t(sign)]),
        row.comparison,
        set("comparison"),
        { "aria-label": t("comparison") },
      ),
      el("input", {
        type: "number",
        min: 0,
        value: row.count,
        oninput,
        "aria-label": t("howMany"),
      }),
      select(choices, row.subject, set("subject"), { "aria-label": t("ofWhat") }),
      button("×", remove, {
        "aria-label": t("remove", { name: t("row") }),
        "data-key": `row-${index}`,
      }),
    );
  }

  function add() {
    rows.push({ comparison: ">=", count: "1", subject: choices[rows.length % choices.length][0] });
    draw();
    emit();
  }

  function draw() {
    const join = (value) => {
      joiner = value;
      emit();
    };
    redraw(
      node,
      rows.map(editor),
      rows.length > 1 &&
        select(
          [
            ["and", t("and")],
            ["or", t("or")],
          ],
          joiner,
          join,
          { "aria-label": t("joinRows") },
        ),
      div(
        "row",
        button(t("addRow"), add, {
          class: "chip",
          disabled: !choices.length,
          "data-key": "add-row",
        }),
      ),
    );
  }

  function offer(game, groups) {
    choices = game ? subjects(game, groups) : [];
    rows = rows.filter((row) => choices.some(([subject]) => subject === row.subject));
    draw();
  }

  return { node, offer };
}
