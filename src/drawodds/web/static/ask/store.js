// @ts-check
// What the Ask view remembers. All of it is text; some of that text is JSON.

import { isSame } from "../history.js";
import { Work } from "../work.js";
import examples from "./examples.js";

/** @typedef {import("../work.js").State} State */
/** @typedef {ReturnType<Work["show"]>} Shown */

export const OWN_DECK = "deck";
/** The fields whose text goes to the library's argument of the same name. */
export const SITUATION = ["deal", "seen", "wild", "holds", "range", "given", "term", "then"];
/** The user's list and its groups, which stay whatever game is chosen. */
export const OWN_LIST = { deck: "", deckGroups: "" };

/** @type {(names: string[]) => State} */
const blank = (names) => Object.fromEntries(names.map((name) => [name, ""]));
const OF_ONE_RUN = blank(["seed", "trials"]);
const OF_ONE_QUESTION = blank([
  ...SITUATION,
  ...["question", "use", "turn", "first", "mulligan", "opening", "tune"],
]);
const OF_ONE_GAME = { ...OF_ONE_QUESTION, ...blank(["groups", "rows", "join"]) };

// The names in the first links have no prefix.
const PLAIN = ["game", "deck", "deckGroups", "groups", "question", ...SITUATION];
/** @param {string} name */
const keyOf = (name) => (PLAIN.includes(name) && name !== "wild" ? name : `ask.${name}`);
/** @type {<T>(values: Record<string, T>) => Record<string, T>} */
export const inAddress = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [keyOf(name), value]));

/** @type {(object: object) => State} */
const texts = (object) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, String(value)]));

/** @type {Record<string, { from: (item: any, index: number) => object, to: (item: any) => unknown }>} */
const LISTS = {
  groups: {
    from: ([name, cards, id, seen], index) => ({
      name: String(name),
      cards: cards.map(String),
      id: Number(id ?? index),
      seen: seen?.map(String),
    }),
    to: ({ name, cards, id, seen }) => [name, cards, id, ...(seen ? [seen] : [])],
  },
  rows: {
    from: ([comparison, count, subject]) => texts({ comparison, count, subject }),
    to: ({ comparison, count, subject }) => [comparison, count, subject],
  },
};
/** @type {Record<string, State>} */
const RULES = {
  mulligan: blank(["subject", "low", "high", "most", "aim"]),
  opening: blank(["subject", "count"]),
  tune: blank(["card", "against", "low", "high", "target"]),
};

/** @type {(name: string, text: string) => any} Damaged JSON reads as if it were not there. */
function decode(name, text) {
  try {
    if (name in LISTS) return JSON.parse(text).map(LISTS[name].from);
    return name in RULES ? { ...RULES[name], ...texts(JSON.parse(text)) } : text;
  } catch {
    return name in LISTS ? [] : null;
  }
}

/** @type {(name: string, value: any) => string} */
function encode(name, value) {
  if (name in LISTS) return value.length ? JSON.stringify(value.map(LISTS[name].to)) : "";
  return name in RULES && value ? JSON.stringify(value) : (value ?? "");
}

/** @param {string} game */
const isPreset = (game) => Object.hasOwn(examples, game);
/** @type {(game: string) => State} */
const firstExample = (game) => (isPreset(game) ? /** @type {any} */ (examples)[game][0][1] : {});

const NAMES = ["game", "deck", ...Object.keys({ ...OF_ONE_GAME, ...OF_ONE_RUN })];
const SHELVES = keyOf("shelves"); // each other game's work

/** @param {State} state The shelves, with the open game's work put on its own. */
function shelved(state) {
  const own = Object.keys(OF_ONE_GAME).map((name) => [name, state[keyOf(name)]]);
  const game = isPreset(state.game) ? state.game : OWN_DECK;
  return { ...JSON.parse(state[SHELVES] || "{}"), [game]: Object.fromEntries(own) };
}

export const work = new Work("ask", {
  blank: {
    ...inAddress({ ...blank(NAMES), game: "doudizhu", ...firstExample("doudizhu") }),
    ...OWN_LIST,
    [SHELVES]: "",
  },
  always: ["game", "question"],
  shared: Object.keys(OWN_LIST),
  linkNames: NAMES.map(keyOf),
  toLink: ({ deck, deckGroups, [SHELVES]: shelves, ...state }) =>
    isPreset(state.game) ? state : { ...state, deck, groups: deckGroups },
  fromLink({ deck = "", ...linked }, now) {
    const { game = "doudizhu", groups = "" } = linked;
    /** @type {State} */
    const own = isPreset(game)
      ? { deck: deck || now.deck, deckGroups: now.deckGroups }
      : { deck, deckGroups: groups, groups: "" };
    // A question that was cleared is "". One that was never there gets an example.
    const example = "question" in linked ? {} : inAddress({ question: "", ...firstExample(game) });
    return { ...linked, ...example, ...own, [SHELVES]: JSON.stringify(shelved(now)) };
  },
});

/**
 * A view's values, decoded, for its controls to show and change.
 * @param {Shown} shown
 * @param {string[]} names
 * @param {(name: string) => string} key each one's name in the state
 * @param {State} [reset] what every change also sets
 */
export function storeOf({ get, set: setTexts, undoButton }, names, key, reset = {}) {
  /** @type {[State | null, Record<string, any>]} */
  let [decodedFrom, values] = [null, {}];

  function read() {
    if (decodedFrom !== get()) {
      decodedFrom = get();
      values = Object.fromEntries(names.map((name) => [name, decode(name, get()[key(name)])]));
    }
    return values;
  }

  /** @type {(changes: object) => State} */
  const encoded = (changes) =>
    Object.fromEntries(
      Object.entries(changes).map(([name, value]) => [key(name), encode(name, value)]),
    );

  /** @param {object} changes The same work in today's form, which is no step for Undo. */
  function upgrade(changes) {
    if (!isSame(encoded(changes), get())) setTexts(encoded(changes), { undoable: false });
  }

  /** @type {(changes: Record<string, unknown>, typing?: string | null) => void} */
  function set(changes, typing = null) {
    store.isTyping = typing !== null;
    setTexts({ ...reset, ...encoded(changes) }, { typing });
    store.isTyping = false;
  }

  /** @type {(whole: any, path: any[], value: unknown) => unknown} */
  const changed = (whole, [step, ...rest], value) =>
    step === undefined
      ? value
      : Object.assign(structuredClone(whole), { [step]: changed(whole[step], rest, value) });

  /**
   * One value, at a path such as ("rows", 0, "count").
   * @param {string} name
   * @param {...(string | number)} path
   */
  const cell = (name, ...path) => ({
    get: () => path.reduce((part, step) => part[step], read()[name]),
    /** @type {(value: unknown, how?: { typed?: boolean, also?: object }) => void} */
    set: (value, { typed, also } = {}) =>
      set(
        { [name]: changed(read()[name], path, value), ...also },
        typed ? `${name}.${path}` : null,
      ),
  });

  const store = { get: read, set, upgrade, cell, undoButton, isTyping: false };
  return store;
}

/** @param {() => void} draw */
export function askStore(draw) {
  const shown = work.show(draw);
  const key = (/** @type {string} */ name) =>
    name === "groups" && !isPreset(shown.get().game) ? "deckGroups" : keyOf(name);

  /** @param {string} game */
  function changeGame(game) {
    const shelves = shelved(shown.get());
    const own = { ...OF_ONE_GAME, ...OF_ONE_RUN, ...(shelves[game] ?? firstExample(game)), game };
    shown.set({ ...inAddress(own), [SHELVES]: JSON.stringify(shelves) });
  }

  return Object.assign(storeOf(shown, NAMES, key, inAddress(OF_ONE_RUN)), {
    changeGame,
    useExample: (/** @type {State} */ example) =>
      shown.set(inAddress({ ...OF_ONE_QUESTION, ...OF_ONE_RUN, ...example })),
  });
}
