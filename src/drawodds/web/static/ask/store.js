// What the Ask view remembers. All of it is text in the address; some of that text is JSON.

import { keep, kept, read, write } from "../address.js";
import examples from "./examples.js";
import { viewState } from "../state.js";

export const OWN_DECK = "deck";
/** The fields whose text goes to the library's argument of the same name. */
export const SITUATION = ["deal", "seen", "wild", "holds", "range", "given", "term", "then"];

const blank = (names) => Object.fromEntries(names.map((name) => [name, ""]));
const OF_ONE_RUN = blank(["seed", "trials"]);
const OF_ONE_QUESTION = blank([
  ...SITUATION,
  "question",
  "use",
  "turn",
  "first",
  "mulligan",
  "tune",
]);
const OF_ONE_GAME = { ...OF_ONE_QUESTION, ...blank(["deck", "groups", "rows", "join"]) };

// All views share one address. The names in released links have no prefix.
const PLAIN = [
  "game",
  "deck",
  "groups",
  "question",
  ...SITUATION.filter((name) => name !== "wild"),
];
const keyOf = (name) => (PLAIN.includes(name) ? name : `ask.${name}`);
export const inAddress = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [keyOf(name), value]));

const texts = (object) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, String(value)]));

/** How each piece of JSON is read and written. A damaged one reads as if it were not there. */
const LISTS = {
  groups: {
    from: ([name, cards, id], index) => ({
      name: String(name),
      cards: cards.map(String),
      id: Number(id ?? index),
    }),
    to: ({ name, cards, id }) => [name, cards, id],
  },
  rows: {
    from: ([comparison, count, subject]) => texts({ comparison, count, subject }),
    to: ({ comparison, count, subject }) => [comparison, count, subject],
  },
};
const RULES = {
  mulligan: blank(["subject", "low", "high", "most", "aim"]),
  tune: blank(["card", "against", "low", "high", "target"]),
};

function decode(name, text) {
  try {
    if (name in LISTS) return JSON.parse(text).map(LISTS[name].from);
    return name in RULES ? { ...RULES[name], ...texts(JSON.parse(text)) } : (text ?? "");
  } catch {
    return name in LISTS ? [] : null;
  }
}

function encode(name, value) {
  if (name in LISTS) return value.length ? JSON.stringify(value.map(LISTS[name].to)) : "";
  return name in RULES && value ? JSON.stringify(value) : (value ?? "");
}

const firstExample = (game) => (Object.hasOwn(examples, game) ? examples[game][0][2] : {});

const shelfOf = (game) => `ask.game.${game}`;

/** The deck list that was pasted here, even if another game has been chosen since. */
export const pastedDeck = () => read("deck") || (kept(shelfOf(OWN_DECK))?.deck ?? "");

/** `draw` is called after each change, and told whether it was typed. */
export function askStore(presets, draw) {
  // A question that was cleared is "". One that was never there is null, and gets an example.
  const defaults = { ...OF_ONE_GAME, ...OF_ONE_RUN, game: "doudizhu", question: null };
  let typed = false;
  const state = viewState("ask", inAddress(defaults), () => {
    values = decoded();
    draw(typed);
    typed = false;
  });
  const stored = (name) => state.get()[keyOf(name)];
  const decoded = () =>
    Object.fromEntries(Object.keys(defaults).map((name) => [name, decode(name, stored(name))]));
  const shelf = (game) => shelfOf(presets.includes(game) ? game : OWN_DECK);

  if (presets.includes(stored("game"))) {
    if (stored("question") === null) write(inAddress(firstExample(stored("game"))));
    if (stored("deck")) keep(shelf(OWN_DECK), { deck: stored("deck") });
    write({ deck: null });
  }
  let values = decoded();

  function setTexts(changes, typing = null) {
    typed = typing !== null;
    state.set(inAddress({ ...OF_ONE_RUN, ...changes }), { typing });
  }

  function set(changes, typing) {
    const entries = Object.entries(changes).map(([name, value]) => [name, encode(name, value)]);
    setTexts(Object.fromEntries(entries), typing);
  }

  /** One value, at a path such as ("rows", 0, "count"), for a control to show and change. */
  function cell(name, ...path) {
    const changed = (whole, [step, ...rest], value) =>
      step === undefined
        ? value
        : Object.assign(structuredClone(whole), { [step]: changed(whole[step], rest, value) });
    return {
      get: () => path.reduce((part, step) => part[step], values[name]),
      set: (value, { typed, also } = {}) =>
        set(
          { [name]: changed(values[name], path, value), ...also },
          typed ? `${name}.${path}` : null,
        ),
    };
  }

  /** The tab keeps each game's work aside, so that a link has only what it is about. */
  function changeGame(game) {
    const work = Object.keys(OF_ONE_GAME).map((name) => [name, stored(name) ?? ""]);
    keep(shelf(values.game), Object.fromEntries(work));
    setTexts({ ...OF_ONE_GAME, ...(kept(shelf(game)) ?? firstExample(game)), game });
  }

  return {
    get: () => values,
    set,
    cell,
    changeGame,
    useExample: (example) => setTexts({ ...OF_ONE_QUESTION, ...example }),
    undoButton: state.undoButton,
  };
}
