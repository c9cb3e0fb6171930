// @ts-check
// A view's work, a document of texts: the user's saved one, or a link that this tab is looking at.
// The first change to a link makes it the saved work, and Undo leads back to the one before.

import { mirror } from "./address.js";
import { button } from "./dom.js";
import { isSame, picked, SavedHistory } from "./history.js";
import { t } from "./language.js";
import { workNotice } from "./notice.js";
import { inTab } from "./saved.js";

/** @typedef {Record<string, string>} State */
/** @typedef {Record<string, string | null>} Changes null restores the blank value */
/**
 * Changes in a row with one `typing` name are undone as one. A change that is not `undoable` goes
 * with the one before it, and does not make a link the saved work. Undo leaves a `lasting` one alone.
 * @typedef {{ typing?: string | null, undoable?: boolean, lasting?: boolean }} How
 */
/**
 * What one tab shows in place of the saved work: a link, with the values of `now` over it. A tab
 * that an earlier release left open has only `now`.
 * @typedef {{ link?: State, now: State }} Preview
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

export class Work {
  #view;
  #layout;
  #saved;
  /** @type {Preview | null} */
  #preview;
  /** @type {State} What is shown. It stays the same object until a value changes. */
  #now;
  /** @type {string | null} */
  #typingIn = null;
  #isFromOtherTab = false;
  /** @type {(before: State) => void} */
  #update = () => {};

  /**
   * @param {string} view
   * @param {Layout} layout
   */
  constructor(view, layout) {
    this.#view = view;
    this.#layout = layout;
    this.#saved = new SavedHistory(view, layout);
    this.#preview = inTab.load(view);
    this.#now = layout.blank;
    this.#takeNewer();
  }

  /** @param {URLSearchParams} values */
  linkedIn(values) {
    const { blank, linkNames = Object.keys(blank) } = this.#layout;
    return picked(Object.fromEntries(values), linkNames);
  }

  /** @param {URLSearchParams} values */
  openLink(values) {
    this.#takeNewer();
    this.#present({ link: this.linkedIn(values), now: {} });
  }

  /** @param {(now: State) => Changes} changes From another view. */
  amend(changes) {
    this.#takeNewer();
    this.#present(null);
    this.#change(changes(this.#now));
  }

  /** @param {Changes} changes From the frame, while the view is open. */
  edit(changes) {
    const before = this.#now;
    this.#takeNewer();
    this.#change(changes);
    this.#update(before);
  }

  /** Makes a link that is shown the saved work. */
  keep() {
    const before = this.#now;
    this.#takeNewer();
    if (this.#preview) this.#save(this.#now, this.#undoneTo().slice(0, -1));
    this.#update(before);
  }

  /** Shows what other tabs have saved. */
  catchUp() {
    const before = this.#now;
    this.#isFromOtherTab = this.#takeNewer() || this.#isFromOtherTab;
    this.#update(before);
  }

  /** @param {() => void} draw Called after each change, to draw the whole view from `get()`. */
  show(draw) {
    /** @param {() => void} action It was chosen from what is shown, so newer work cancels it. */
    const act = (action) => {
      const before = this.#now;
      this.#isFromOtherTab = this.#takeNewer() && !this.#preview;
      if (!this.#isFromOtherTab) action();
      this.#update(before);
      if (this.#isFromOtherTab) notice.say("overtaken");
    };
    const showSaved = () => this.#present(null);
    const undo = () =>
      act(() => {
        if (!this.#preview) this.#saved.undo();
        showSaved();
      });
    const onUndo = () => {
      undo();
      undoButton.focus({ preventScroll: true }); // drawing may have moved it
    };
    /** @type {HTMLElement} */
    const undoButton = button(t("Undo"), onUndo, { id: "undo", "data-key": "undo" });
    const notice = workNotice(() => act(showSaved));
    this.notice = notice.node;
    const reflect = () => {
      // A disabled button would drop the keyboard's focus.
      const canUndo = this.#preview || this.#saved.earlier.length;
      undoButton.setAttribute("aria-disabled", String(!canUndo));
      if (this.#preview) notice.say(this.#preview.link ? "link" : "tab");
      else notice.say("saved");
    };
    const mirrorNow = () => mirror({ view: this.#view, ...this.#inLink(this.#now) });
    this.#update = (before) => {
      reflect();
      if (this.#now === before) return;
      mirrorNow();
      draw();
    };
    this.#takeNewer();
    this.#isFromOtherTab = false;
    reflect();
    mirrorNow();
    /** @type {Setter} */
    const set = (changes, how) => act(() => this.#change(changes, how));
    const isFromOtherTab = () => this.#isFromOtherTab;
    return { get: () => this.#now, set, undo, undoButton, isFromOtherTab };
  }

  /** @param {State} shown */
  #inLink(shown) {
    const { blank, always, toLink = (state) => state } = this.#layout;
    const entries = Object.entries(toLink(shown));
    return Object.fromEntries(
      entries.filter(([name, text]) => always.includes(name) || text !== (blank[name] ?? "")),
    );
  }

  /** @returns {boolean} whether that changes what is shown */
  #takeNewer() {
    const before = this.#now;
    if (this.#saved.catchUp()) this.#present(this.#preview);
    return this.#now !== before;
  }

  /** @param {Preview | null} preview null shows the saved work, as does a link to the same */
  #present(preview) {
    const { blank, shared = [], fromLink = (linked) => linked } = this.#layout;
    const saved = this.#saved.now;
    // A link may leave some of the user's values in place, so it is read over the newest.
    const linked = preview?.link && fromLink(preview.link, saved);
    const previewed = preview ? { ...blank, ...linked, ...preview.now } : saved;
    const [one, other] = [previewed, saved].map((state) => ({
      ...this.#inLink(state),
      ...picked(state, shared),
    }));
    this.#preview = isSame(one, other) && isSame(other, one) ? null : preview;
    inTab.save(this.#view, ...(this.#preview ? [this.#preview] : []));
    const now = this.#preview ? previewed : saved;
    if (!isSame(now, this.#now)) this.#now = now;
    this.#typingIn = null;
  }

  /** The states that Undo leads through after one more change, oldest first. */
  #undoneTo() {
    const { earlier, now } = this.#saved;
    return [...earlier, now, ...(this.#preview ? [this.#now] : [])];
  }

  /**
   * @param {Changes} changes
   * @param {How} how
   */
  #change(changes, { typing = null, lasting = false, undoable = !lasting } = {}) {
    const texts = Object.fromEntries(
      Object.entries(changes).map(([name, text]) => [name, text ?? this.#layout.blank[name]]),
    );
    if (isSame(texts, this.#now)) return;
    if (this.#preview && !undoable)
      return this.#present({ ...this.#preview, now: { ...this.#preview.now, ...texts } });
    const isNewStep = undoable && !(typing && typing === this.#typingIn);
    const earlier = isNewStep ? this.#undoneTo() : this.#saved.earlier;
    const changed = (/** @type {State} */ state) => ({ ...state, ...texts });
    this.#save(changed(this.#now), lasting ? earlier.map(changed) : earlier);
    this.#typingIn = typing;
  }

  /**
   * @param {State} now
   * @param {State[]} earlier
   */
  #save(now, earlier) {
    this.#saved.save(now, earlier);
    this.#present(null);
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
