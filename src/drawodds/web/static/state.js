// A view's one state: texts that the address holds, with undo.

import { keep, kept, read, write } from "./address.js";
import { button } from "./dom.js";
import { t } from "./language.js";

const MOST_UNDONE = 200;

/**
 * `defaults` names the view's values. `draw` is called after each change, and must draw the whole
 * view from `get()`.
 */
export function viewState(view, defaults, draw) {
  const key = `undo.${view}`;
  const earlier = kept(key) ?? [];
  const undoButton = button(t("undo"), undo, { id: "undo", disabled: !earlier.length });
  let typingIn = null;

  const get = () =>
    Object.fromEntries(Object.entries(defaults).map(([name, text]) => [name, read(name, text)]));

  function apply(changes) {
    const entries = Object.entries(changes).map(([name, value]) => [
      name,
      value === null || String(value) === defaults[name] ? null : value,
    ]);
    write(Object.fromEntries(entries));
    keep(key, earlier);
    undoButton.disabled = !earlier.length;
    draw();
  }

  /**
   * Null restores a default. Changes in a row with the same `typing` name are undone as one, and
   * a change that is not `undoable` goes with the one before it.
   */
  function set(changes, { typing = null, undoable = true } = {}) {
    const now = get();
    const old = Object.keys(changes)
      .filter((name) => String(changes[name] ?? defaults[name]) !== now[name])
      .map((name) => [name, now[name]]);
    if (!old.length) return;
    if (undoable && !(typing && typing === typingIn)) earlier.push({});
    if (earlier.length) earlier.push({ ...Object.fromEntries(old), ...earlier.pop() });
    earlier.splice(0, earlier.length - MOST_UNDONE);
    typingIn = typing;
    apply(changes);
  }

  function undo() {
    typingIn = null;
    if (earlier.length) apply(earlier.pop());
  }

  return { get, set, undoButton };
}

/** Show a value in a control, and leave the caret alone if it is there already. */
export function showValue(control, value) {
  if (control.value !== value) control.value = value;
}
