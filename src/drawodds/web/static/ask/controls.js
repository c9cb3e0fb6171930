// Controls that show the state anew on each `refresh`, in place. Replacing a text box would lose
// its caret, and cut short a word that is being composed in Chinese.

import { button, div, el, folded, input, redraw } from "../dom.js";
import { t } from "../language.js";
import { showValue } from "../work.js";

const updates = new WeakMap();

export function live(node, update) {
  updates.set(node, update);
  return node;
}

export function refresh(node) {
  updates.get(node)?.(node);
  for (const child of [...node.children]) refresh(child);
}

/** An update that acts only when what `read` returns has changed. */
function onChange(read, act) {
  let last = null;
  return (node) => {
    const value = read();
    const text = JSON.stringify([value]);
    if (text !== last) act(node, value);
    last = text;
  };
}

/** Built anew from `shape()` whenever that changes. */
export const region = (shape, build, node = div("stack tight")) =>
  live(
    node,
    onChange(shape, (_, value) => redraw(node, build(value))),
  );

/** Opens by itself when `inUse()` turns true. */
export const section = (title, inUse, ...children) =>
  live(
    folded(title, false, children),
    onChange(inUse, (node, used) => (node.open ||= Boolean(used))),
  );

// A control shows a `cell`: one value of the state, with `get()` and `set(value)`.

export function textBox(cell, attributes = {}, tag = "input") {
  const oninput = ({ target }) => cell.set(target.value, { typed: true });
  return live(input({ oninput, ...attributes }, tag), (node) => showValue(node, cell.get()));
}

export const numberBox = (cell, attributes) =>
  textBox(cell, { type: "number", min: 0, ...attributes });

/** `choices()` gives [value, label] pairs. */
export function menu(cell, choices, attributes = {}) {
  const fill = onChange(choices, (node, pairs) =>
    node.replaceChildren(...pairs.map(([value, label]) => el("option", { value }, label))),
  );
  const onchange = ({ target }) => cell.set(target.value);
  return live(el("select", { onchange, ...attributes }), (node) => {
    fill(node);
    showValue(node, cell.get());
  });
}

export function tickBox(label, cell) {
  const box = el("input", { type: "checkbox", onchange: () => cell.set(box.checked) });
  return el(
    "label",
    { class: "tick" },
    live(box, () => (box.checked = cell.get())),
    label,
  );
}

export const chip = (label, onclick, key) =>
  button(label, onclick, { class: "chip", "data-key": key });

export const removeButton = (name, onclick, key) =>
  live(button("×", onclick, { "data-key": key }), (node) =>
    node.setAttribute("aria-label", t("Remove {name}", { name: name() })),
  );
