// @ts-check
// A view's saved state, with its whole earlier states for Undo. All tabs share the one copy, so
// each catches up before it changes anything. Catching up never writes: two tabs would echo.

import { inBrowser } from "./saved.js";

/** @typedef {import("./work.js").State} State */

const MOST_UNDONE = 200;
const UNDO_CHARACTERS = 500_000; // a browser stores about five million
const SHARED = "shared";

/** @type {(some: State, other: State) => boolean} */
export const isSame = (some, other) =>
  Object.keys(some).every((name) => some[name] === other[name]);

/** @type {(state: State, names: string[]) => State} */
export const picked = (state, names) =>
  Object.fromEntries(Object.entries(state).filter(([name]) => names.includes(name)));

export class SavedHistory {
  #view;
  #blank;
  #shared;
  /** @type {State} */
  now;
  /** @type {State[]} */
  earlier = [];
  /** @type {(string | null)[]} What the browser held when this tab last read or wrote. */
  #lastSeen = [];

  /**
   * @param {string} view
   * @param {import("./work.js").Layout} layout
   */
  constructor(view, { blank, shared = [] }) {
    this.#view = view;
    this.#blank = blank;
    this.#shared = shared;
    this.now = blank;
  }

  #stored() {
    return [this.#view, ...(this.#shared.length ? [SHARED] : [])].map(inBrowser.text);
  }

  /** @returns {boolean} whether another tab or view has saved something since */
  catchUp() {
    const stored = this.#stored();
    if (stored.every((text, at) => text === this.#lastSeen[at])) return false;
    this.#lastSeen = stored;
    const { now = this.now, earlier = this.earlier } = inBrowser.load(this.#view) ?? {};
    [this.now, this.earlier] = [{ ...this.#blank, ...now }, earlier];
    const shared = picked(inBrowser.load(SHARED) ?? {}, this.#shared);
    if (!isSame(shared, this.now))
      [this.now, this.earlier] = [{ ...this.now, ...shared }, [...this.earlier, this.now]];
    return true;
  }

  /**
   * @param {State} now
   * @param {State[]} earlier
   */
  save(now, earlier) {
    const shared = picked(now, this.#shared);
    const isSharedNew = !isSame(shared, this.now);
    [this.now, this.earlier] = [now, earlier.slice(-MOST_UNDONE)];
    let room = UNDO_CHARACTERS;
    const tooOld = this.earlier.findLastIndex((state) => {
      room -= Object.values(state).reduce((sum, text) => sum + text.length + 20, 0);
      return room < 0;
    });
    // Two steps back from a changed link is the user's own work, however long the two are.
    const keeping = (/** @type {number} */ least) => ({
      now,
      earlier: this.earlier.slice(Math.min(tooOld + 1, Math.max(this.earlier.length - least, 0))),
    });
    inBrowser.save(this.#view, keeping(2), keeping(1), { now });
    if (isSharedNew) inBrowser.save(SHARED, shared);
    this.#lastSeen = this.#stored();
  }

  undo() {
    const last = this.earlier.at(-1);
    if (last) this.save({ ...this.#blank, ...last }, this.earlier.slice(0, -1));
  }
}
