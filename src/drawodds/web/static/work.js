// @ts-check
// A view's work: one saved document of texts, with its whole earlier states for undo.

import { mirror } from "./address.js";
import { button } from "./dom.js";
import { t } from "./language.js";
import { load, save } from "./saved.js";

/** @typedef {Record<string, string>} State */
/** @typedef {Record<string, string | null>} Changes null restores the blank value */
/**
 * Changes in a row with one `typing` name are undone as one. A change that is not `undoable` goes
 * with the one before it.
 * @typedef {{ typing?: string | null, undoable?: boolean }} How
 */
/** @typedef {(changes: Changes, how?: How) => void} Setter */
/**
 * @typedef {object} Layout
 * @property {State} blank
 * @property {string[]} always in a link, even if blank
 * @property {string[]} [shared] with the other views that name them
 * @property {string[]} [linkNames] if they are not those of `blank`
 * @property {(state: State) => State} [toLink]
 * @property {(linked: State, now: State) => State} [fromLink] from just what the link has
 */

const MOST_UNDONE = 200;
const UNDO_CHARACTERS = 500_000; // a browser stores about five million

/** @type {(some: State, other: State) => boolean} */
const isSame = (some, other) => Object.keys(some).every((name) => some[name] === other[name]);

/** @type {(state: State, names: string[]) => State} */
const picked = (state, names) =>
  Object.fromEntries(Object.entries(state).filter(([name]) => names.includes(name)));

export class Work {
  #view;
  #layout;
  /** @type {State} */
  #now;
  /** @type {State[]} */
  #earlier;
  /** @type {string | null} */
  #typingIn = null;

  /**
   * @param {string} view
   * @param {Layout} layout
   */
  constructor(view, layout) {
    this.#view = view;
    this.#layout = layout;
    const { now = {}, earlier = [] } = load(view) ?? {};
    this.#now = { ...layout.blank, ...now };
    this.#earlier = earlier;
  }

  /** @param {URLSearchParams} values */
  linkedIn(values) {
    const { blank, linkNames = Object.keys(blank) } = this.#layout;
    return picked(Object.fromEntries(values), linkNames);
  }

  /** @param {URLSearchParams} values They replace the work, which Undo brings back whole. */
  openLink(values) {
    const { blank, fromLink = (linked) => linked } = this.#layout;
    this.#takeShared();
    this.#change({ ...blank, ...fromLink(this.linkedIn(values), this.#now) });
  }

  /** @param {(now: State) => Changes} changes From another view. */
  amend(changes) {
    this.#change(changes(this.#now));
  }

  /** @param {() => void} draw Called after each change, to draw the whole view from `get()`. */
  show(draw) {
    const undo = () => {
      after(this.#undo());
      undoButton.focus({ preventScroll: true }); // drawing may have moved it
    };
    /** @type {HTMLElement} */
    const undoButton = button(t("Undo"), undo, { id: "undo", "data-key": "undo" });
    const reflect = () => {
      // A disabled button would drop the keyboard's focus.
      undoButton.setAttribute("aria-disabled", String(!this.#earlier.length));
      mirror({ view: this.#view, ...this.#inLink() });
    };
    const after = (/** @type {boolean} */ hasChanged) => {
      if (!hasChanged) return;
      reflect();
      draw();
    };
    this.#takeShared();
    reflect();
    /** @type {Setter} */
    const set = (changes, how) => after(this.#change(changes, how));
    return { get: () => this.#now, set, undoButton };
  }

  #inLink() {
    const { blank, always, toLink = (state) => state } = this.#layout;
    const entries = Object.entries(toLink(this.#now));
    return Object.fromEntries(
      entries.filter(([name, text]) => always.includes(name) || text !== (blank[name] ?? "")),
    );
  }

  #takeShared() {
    this.#change(picked(load("shared") ?? {}, this.#layout.shared ?? []));
  }

  /**
   * @param {Changes} changes
   * @param {How} how
   */
  #change(changes, { typing = null, undoable = true } = {}) {
    const next = { ...this.#now };
    for (const [name, text] of Object.entries(changes))
      next[name] = text ?? this.#layout.blank[name];
    if (isSame(next, this.#now)) return false;
    if (undoable && !(typing && typing === this.#typingIn))
      this.#earlier = [...this.#earlier, this.#now].slice(-MOST_UNDONE);
    this.#become(next, typing);
    return true;
  }

  #undo() {
    const last = this.#earlier.pop();
    if (last) this.#become({ ...this.#layout.blank, ...last }, null);
    return Boolean(last);
  }

  /**
   * @param {State} now
   * @param {string | null} typing
   */
  #become(now, typing) {
    const shared = picked(now, this.#layout.shared ?? []);
    if (!isSame(shared, this.#now)) save("shared", shared);
    [this.#now, this.#typingIn] = [now, typing];
    let room = UNDO_CHARACTERS;
    const tooOld = this.#earlier.findLastIndex((state) => {
      room -= Object.values(state).reduce((sum, text) => sum + text.length + 20, 0);
      return room < 0;
    });
    const withUndo = (/** @type {number} */ from) => ({ now, earlier: this.#earlier.slice(from) });
    save(this.#view, withUndo(Math.min(tooOld + 1, this.#earlier.length - 1)), { now });
  }
}

/**
 * Leaves the caret alone if the value is there already.
 * @param {{ value: string }} control
 * @param {string} value
 */
export function showValue(control, value) {
  if (control.value !== value) control.value = value;
}
