// @ts-check
// A game is a starting position and a list of moves. This plays them, to find the piles and the
// draws that are left, and the question for the library.

import { remaining, without } from "../parts.js";
import { request } from "../server.js";
import { allTiles, EMPTY, handSize, NO_WILD, pileOf, plain, readPile, spell } from "./piles.js";

/** @typedef {import("../work.js").State} State */
/** @typedef {{ tiles: string[], closed: boolean }} Meld */
/** @typedef {{ tiles: string[], melds: Meld[] }} Pile */
/**
 * `draw`, `throw` and `see` take a tile. `meld` says that one was called or declared. `hand`, `out`,
 * `draws` and the safe tiles are corrections, and take the new text.
 * @typedef {[kind: string, value: string]} Move
 */
/** @typedef {ReturnType<typeof positionOf>} Position */

/** @type {Record<string, string>} The rule sets, each with a first hand. */
export const EXAMPLES = {
  mahjong: "222567m34p33667s1z",
  riichi: "12345678m340p556s",
  sichuan: "1m12346678p22345s",
  hongzhong: "123568m234p2259s7z",
  taiwan: "123567m23478p22569s1z",
  sanma: "19m234678p224578s",
};

/** @type {State} */
export const BLANK = {
  rules: "mahjong",
  hand: EXAMPLES.mahjong,
  drawn: "",
  out: "",
  draws: "", // the table's
  moves: "",
  entering: "", // the first hand is being put in, so its last tile is no draw
  dora: "",
  jokers: "",
  riichi1: "",
  riichi2: "",
  riichi3: "",
  goal: "any",
  void: "",
  seatWind: "south",
  roundWind: "east",
  drawing: "random",
  tilesTo: "hand",
};

/** The tiles that are safe against each opponent who has declared. */
export const SAFE = ["riichi1", "riichi2", "riichi3"];
export const PILES = ["hand", "out", "dora", "jokers", ...SAFE];

/** @type {Record<string, string>} The state's name for each of the library's arguments. */
export const FIELDS = {
  game: "rules",
  hand: "hand",
  seen: "out",
  dora: "dora",
  wild: "jokers",
  riichi: "riichi1",
  goal: "goal",
  draws: "draws",
  only: "void",
  seat_wind: "seatWind",
  round_wind: "roundWind",
};

const MOST_CORRECTED = 3; // tiles; a hand that loses more is another hand
const MOVE = /^((draw|throw|see) (\d[mps]|[1-7]z)|meld |(hand|out|draws|riichi[123]) .*)$/s;

/** @type {Map<string, number>} */
const tableDraws = new Map();

/**
 * @param {string} text
 * @returns {Move[] | null} null if a link has damaged them
 */
function movesIn(text) {
  try {
    /** @type {Move[]} */
    const moves = JSON.parse(text || "[]");
    return moves.every(([kind, value]) => MOVE.test(`${kind} ${value.trim()}`)) ? moves : null;
  } catch {
    return null;
  }
}

/** @param {State} texts */
function safeTiles(texts) {
  const given = SAFE.map((name) => texts[name].trim()).filter(Boolean);
  return given.length ? given : undefined;
}

/** The table as the moves leave it. A pile is undefined until the server has read its text. */
class Replay {
  /**
   * @param {State} state
   * @param {any} game
   */
  constructor(state, game) {
    this.game = game;
    /** @type {State} */
    this.texts = { hand: state.hand, out: state.out, draws: state.draws, dora: state.dora };
    /** @type {Record<string, Pile | undefined>} */
    this.piles = { hand: pileOf(game, state.hand), out: pileOf(game, state.out) };
    for (const name of SAFE) this.correct(name, state[name]);
    this.drawn = state.drawn;
    /** Where the count of draws began. */
    this.counted = { ...this.texts };
    this.drawsUsed = 0;
    this.turnHasDraw = !this.isFull();
    /** @type {string[]} Those seen by my last discard, which can no longer be called. */
    this.gone = [];
    this.isAnotherHand = false;
    this.isDamaged = false;
  }

  isFull() {
    return handSize(this.piles.hand ?? EMPTY) > this.game.seats.me;
  }

  /** Counts this turn's draw, if it has come. */
  settle() {
    if (!this.isFull()) return;
    this.drawsUsed += Number(this.turnHasDraw);
    this.turnHasDraw = false;
  }

  /** @param {Move} move */
  play([kind, value]) {
    if (PILES.includes(kind)) return this.correct(kind, value);
    if (kind === "see") return this.change("out", (tiles) => [...tiles, value]);
    if (kind === "draw") {
      this.drawn = value;
      return this.change("hand", (tiles) => [...tiles, value]);
    }
    this.settle();
    if (kind === "meld") this.turnHasDraw = false;
    if (kind === "throw") this.discard(value);
    if (kind === "draws") {
      [this.texts.draws, this.drawsUsed] = [value, 0];
      this.counted = { ...this.texts };
    }
  }

  /** @param {string} tile */
  discard(tile) {
    this.isDamaged ||= this.piles.hand?.tiles.includes(tile) === false;
    this.change("hand", (tiles) => without(tiles, tile));
    this.change("out", (tiles) => [...tiles, tile]);
    for (const name of SAFE.filter((own) => this.piles[own]?.tiles.length))
      this.change(name, (tiles) => [...tiles, plain(tile)]);
    [this.turnHasDraw, this.drawn, this.gone] = [true, "", this.piles.out?.tiles ?? []];
  }

  /**
   * @param {string} name
   * @param {(tiles: string[]) => string[]} changed
   */
  change(name, changed) {
    const pile = this.piles[name];
    if (!pile) return;
    this.piles[name] = { ...pile, tiles: changed(pile.tiles) };
    this.texts[name] = spell(this.piles[name]);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  correct(name, text) {
    const [before, after] = [this.piles[name], pileOf(this.game, text)];
    [this.texts[name], this.piles[name]] = [text, after];
    if (name !== "hand") return;
    this.drawn = "";
    if (!before || !after) return;
    const added = before.tiles.reduce(without, after.tiles);
    const lost = allTiles(after).reduce(without, allTiles(before));
    if (added.length === 1 && this.isFull() && this.turnHasDraw) this.drawn = added[0];
    this.isAnotherHand = lost.length > MOST_CORRECTED;
  }
}

/**
 * @param {State} state
 * @param {any[]} games
 */
export function positionOf(state, games) {
  const rules = Object.hasOwn(EXAMPLES, state.rules) ? state.rules : BLANK.rules;
  const game = games.find(({ name }) => name === rules);
  const moves = movesIn(state.moves);
  const table = new Replay(state, game);
  for (const move of moves ?? []) table.play(move);
  table.settle();

  /** @type {Record<string, Pile | undefined>} */
  const piles = { ...table.piles, dora: pileOf(game, state.dora) };
  piles.jokers = state.jokers.trim() === NO_WILD ? EMPTY : pileOf(game, state.jokers);
  if (!state.jokers.trim()) piles.jokers = { ...EMPTY, tiles: game.wild };
  // A game with no red fives takes one for a plain five.
  const card = (/** @type {string} */ name) =>
    game.cards.some((/** @type {any} */ own) => own.name === name) ? name : plain(name);
  /** @type {(name: string) => string[]} */
  const cardsIn = (name) => allTiles(piles[name] ?? EMPTY).map(card);
  /** @type {string[]} */
  const wall = remaining(game, ["hand", "out", "dora"].flatMap(cardsIn));

  const { hand, out: seen, dora } = table.counted;
  const atTable = { game: rules, hand, seen, dora, riichi: safeTiles(table.counted) };
  const typed = table.texts.draws.normalize("NFKC").trim();
  const allowed = typed ? Number(typed) : tableDraws.get(JSON.stringify(atTable));
  const left = Number.isInteger(allowed) ? Number(allowed) - table.drawsUsed : undefined;
  /** @type {State} */
  const texts = { ...table.texts, jokers: state.jokers };
  if (table.drawsUsed && left !== undefined) texts.draws = String(Math.max(left, 0));
  return {
    state,
    game,
    moves: moves ?? [],
    texts,
    piles,
    cardsIn,
    wall,
    atTable: typed ? null : atTable,
    /** @type {number} */
    size: game.seats.me,
    drawn: table.drawn,
    drawsLeft: left,
    /** @type {string[]} The seen tiles that a call may take. */
    callable: table.gone.reduce(without, piles.out?.tiles ?? []),
    isAnotherHand: table.isAnotherHand,
    isDamaged: !moves || table.isDamaged,
  };
}

/**
 * Has the server read the position's texts.
 * @param {Position} position
 * @param {AbortSignal} signal
 * @returns {Promise<Record<string, Error>>} the refusal of each that it cannot, by its field
 */
export async function readTexts({ state, game, moves, piles }, signal) {
  /** @type {Record<string, Error>} */
  const refusals = {};
  /** @type {Move[]} */
  const starts = PILES.map((name) => [name, state[name] === NO_WILD ? "" : state[name]]);
  const texts = [...starts, ...moves.filter(([kind]) => PILES.includes(kind))];
  const reading = texts.map(async ([name, text], at) => {
    const isLast = texts.findLastIndex(([other]) => other === name) === at;
    await readPile(game, text, signal).catch((/** @type {Error} */ refusal) => {
      if (isLast && !piles[name]) refusals[name] = refusal;
    });
  });
  await Promise.all(reading);
  signal.throwIfAborted();
  return refusals;
}

/**
 * @param {Position} position
 * @param {AbortSignal} signal
 */
export async function readTableDraws({ atTable }, signal) {
  const key = JSON.stringify(atTable);
  if (atTable && !tableDraws.has(key))
    tableDraws.set(key, (await request("/page/draws", atTable, signal)).draws);
}

/** @param {any} game Triplets are the standard form with no run. */
export const goalsOf = ({ winning: { forms } }) => [
  "any",
  ...forms,
  ...(forms.includes("standard") ? ["triplets"] : []),
  "ready",
];

/** @param {Position} position */
export const isOutOfDraws = ({ drawsLeft = 1, wall }) => drawsLeft <= 0 || !wall.length;

/** @param {Position} position */
export const isAboutToDraw = ({ piles, size }) => handSize(piles.hand ?? EMPTY) === size;

/** @param {Position} position The last pile with a tile of which the piles hold too many. */
export function overdrawnPile({ game, cardsIn }) {
  const piles = ["hand", "out", "dora"];
  const taken = piles.flatMap(cardsIn);
  const over = game.cards.find(
    (/** @type {any} */ { name, copies }) =>
      taken.filter((other) => other === name).length > copies,
  );
  return over && piles.findLast((name) => cardsIn(name).includes(over.name));
}

/** @param {Position} position */
export function playOptions(position) {
  const { state, game, texts, cardsIn, moves, drawsLeft } = position;
  const given = (/** @type {string} */ name) => {
    const text = (texts[name] ?? state[name]).trim();
    return (text !== BLANK[name] && text) || undefined;
  };
  const draws = given("draws") ?? (moves.length ? drawsLeft : undefined);
  const options = {
    game: game.name,
    hand: texts.hand,
    seen: given("out"),
    goal: given("goal"),
    // With no draws left, the library still says whether the hand has won.
    draws: isOutOfDraws(position) ? 1 : draws,
    wild: given("jokers") && ([...new Set(cardsIn("jokers"))].join(",") || NO_WILD),
    only: given("void") && `suit != ${state.void}`,
    riichi: safeTiles(texts),
  };
  const { scoring } = game.winning;
  // Being ready is not scored, but the indicators are still out of the wall.
  if (scoring && state.goal === "ready") {
    const seen = [options.seen, given("dora")].filter(Boolean);
    return { ...options, seen, draws: options.draws ?? drawsLeft };
  }
  const winds = scoring && { seat_wind: given("seatWind"), round_wind: given("roundWind") };
  return { ...options, dora: given("dora"), ...winds };
}
