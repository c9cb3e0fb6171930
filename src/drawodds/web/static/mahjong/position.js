// @ts-check
// A game is a starting position and a list of moves. From them come the piles, the draws that are
// left, and the question for the library.

import { remaining, without } from "../parts.js";
import { request } from "../server.js";
import { allTiles, EMPTY, handSize, NO_WILD, pileOf, plain, readPile, spell } from "./piles.js";
import { boxOf, FACE_UP, less, movesIn, Replay, SAFE, SEATS } from "./replay.js";

/** @typedef {import("../work.js").State} State */
/** @typedef {{ tiles: string[], closed: boolean }} Meld */
/** @typedef {{ tiles: string[], melds: Meld[] }} Pile */
/** @typedef {import("./replay.js").Move} Move */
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
  called: "", // the tile that the first hand has just called
  out: "",
  thrown: "",
  right: "",
  across: "",
  left: "",
  declared: "", // the seats in riichi, as in "right,left". So is one that has safe tiles.
  draws: "", // the table's
  moves: "",
  entering: "", // the first hand is being put in, so its last tile is no draw
  dora: "",
  jokers: "",
  riichi1: "",
  riichi2: "",
  riichi3: "",
  opponents: "table",
  goal: "any",
  void: "",
  seatWind: "south",
  roundWind: "east",
  drawing: "random",
  tilesTo: "hand",
};

export const PILES = ["hand", "dora", "jokers", ...FACE_UP, ...SAFE];

/** @type {Record<string, string>} The state's name for each of the library's arguments. */
export const FIELDS = {
  game: "rules",
  hand: "hand",
  seen: "out",
  dora: "dora",
  wild: "jokers",
  discards: "thrown",
  called: "hand",
  alone: "opponents",
  goal: "goal",
  draws: "draws",
  only: "void",
  seat_wind: "seatWind",
  round_wind: "roundWind",
};

const THREE_PLAYERS = ["sanma"];

/** @type {Map<string, number>} */
const tableDraws = new Map();

/** @param {string[]} tiles */
const written = (tiles) => spell({ ...EMPTY, tiles });

/**
 * Whose tile comes next. The others' turns are skipped until one of their discards is entered.
 * @type {(thrower: string, seats: string[], moves: Move[]) => string}
 */
function playerAfter(thrower, seats, moves) {
  if (!thrower || !moves.some(([kind]) => kind === "threw")) return "me";
  return seats[seats.indexOf(thrower) + 1] ?? "me";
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
  const piles = { ...table.piles };
  piles.jokers = state.jokers.trim() === NO_WILD ? EMPTY : pileOf(game, state.jokers);
  if (!state.jokers.trim()) piles.jokers = { ...EMPTY, tiles: game.wild };
  // A game with no red fives takes one for a plain five.
  const card = (/** @type {string} */ name) =>
    game.cards.some((/** @type {any} */ each) => each.name === name) ? name : plain(name);
  /** @type {(name: string) => string[]} */
  const cardsIn = (name) => allTiles(piles[name] ?? EMPTY).map(card);
  const faceUp = table.faceUp();
  /** @type {string[]} */
  const wall = remaining(game, [...["hand", "dora"].flatMap(cardsIn), ...faceUp.map(card)]);

  const atTable = { game: rules, ...table.start, seen: written(table.start.seen) };
  const typed = table.texts.draws.normalize("NFKC").trim();
  const allowed = typed ? Number(typed) : tableDraws.get(JSON.stringify(atTable));
  const left = Number.isInteger(allowed) ? Number(allowed) - table.drawsUsed : undefined;
  /** @type {State} */
  const texts = { ...table.texts, jokers: state.jokers };
  if (table.drawsUsed && left !== undefined) texts.draws = String(Math.max(left, 0));

  /** @type {string[]} */
  const seats = THREE_PLAYERS.includes(rules) ? without(SEATS, "across") : SEATS;
  const lastMeld = piles.hand?.melds.at(-1)?.tiles ?? [];
  const hasJustCalled = table.isFull() && lastMeld.length === 3 && lastMeld.includes(table.called);
  return {
    state,
    game,
    moves: moves ?? [],
    texts,
    piles,
    cardsIn,
    faceUp,
    wall,
    atTable: typed ? null : atTable,
    /** @type {number} */
    size: game.seats.me,
    drawn: table.drawn,
    drawsLeft: left,
    seats,
    nextPlayer: playerAfter(table.thrower, seats, moves ?? []),
    declared: table.declared(),
    /** For each seat that has declared. */
    safe: table.declared().map((seat) => table.safeAgainst(seat)),
    offer: table.isFull() ? null : table.offer,
    called: hasJustCalled ? table.called : "",
    /** @type {(pile: string) => string[]} Its tiles that a call may take. */
    callableIn: (pile) => less(table.tilesIn(pile), table.gone[pile] ?? []),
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
  const corrections = moves.map(([kind, text]) => [boxOf(kind), text]);
  const texts = [...starts, ...corrections.filter(([name]) => PILES.includes(name))];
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

/** @param {Position} position Only against opponents does a discard after the last draw matter. */
export const hasOpponents = ({ game, state }) =>
  Boolean(game.winning.scoring) && state.goal !== "ready" && state.opponents !== "none";

/**
 * Where a call would take a tile from.
 * @type {(position: Position, kind: string, tile: string) => string | undefined}
 */
export function sourceOfCall({ offer, callableIn, wall }, kind, tile) {
  if (offer?.tile === tile) return offer.pile;
  const piles = ["out", ...(kind === "chi" ? ["left"] : SEATS)];
  const pile = piles.find((name) => callableIn(name).includes(tile));
  return pile ?? (wall.includes(tile) ? "wall" : undefined);
}

/** @param {Position} position The last pile with a tile of which the piles hold too many. */
export function overdrawnPile({ game, cardsIn }) {
  const piles = ["hand", ...FACE_UP, "dora"];
  const taken = piles.flatMap(cardsIn);
  const over = game.cards.find(
    (/** @type {any} */ { name, copies }) =>
      taken.filter((other) => other === name).length > copies,
  );
  return over && piles.findLast((name) => cardsIn(name).includes(over.name));
}

/** @param {Position} position */
export function playOptions(position) {
  const { state, game, texts, cardsIn, moves, drawsLeft, faceUp, offer, safe } = position;
  const given = (/** @type {string} */ name) => {
    const text = (texts[name] ?? state[name]).trim();
    return (text !== BLANK[name] && text) || undefined;
  };
  const draws = given("draws") ?? (moves.length ? drawsLeft : undefined);
  const { scoring } = game.winning;
  const discards = scoring ? cardsIn("thrown") : [];
  const options = {
    game: game.name,
    hand: texts.hand,
    seen: written(less(faceUp, [...discards, ...(offer ? [offer.tile] : [])])) || undefined,
    discards: written(discards) || undefined,
    offered: offer?.tile,
    by: offer?.by,
    called: position.called || undefined,
    goal: given("goal"),
    // A player alone with no draws left is still told whether the hand has won.
    draws: isOutOfDraws(position) ? (hasOpponents(position) ? 0 : 1) : draws,
    wild: given("jokers") && ([...new Set(cardsIn("jokers"))].join(",") || NO_WILD),
    only: given("void") && `suit != ${state.void}`,
    riichi: safe.length ? safe.map(written) : undefined,
  };
  // Being ready is not scored, but the indicators are still out of the wall.
  if (scoring && state.goal === "ready") {
    const seen = [options.seen, given("dora")].filter(Boolean);
    return { ...options, seen, draws: options.draws ?? drawsLeft };
  }
  const winds = scoring && { seat_wind: given("seatWind"), round_wind: given("roundWind") };
  const alone = (scoring && !hasOpponents(position)) || undefined;
  return { ...options, dora: given("dora"), ...winds, alone };
}
