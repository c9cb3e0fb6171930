// What the view's state means: its rules, piles and wall, and the question for the library.

import { remaining } from "../parts.js";
import { request } from "../server.js";
import { allTiles, EMPTY, NO_WILD, pileOf, plain, readPile } from "./piles.js";

/** The rule sets, each with a first hand. */
export const EXAMPLES = {
  mahjong: "222567m34p33667s1z",
  riichi: "12345678m340p556s",
  sichuan: "1m12346678p22345s",
  hongzhong: "123568m234p2259s7z",
  taiwan: "123567m23478p22569s1z",
  sanma: "19m234678p224578s",
};

export const DEFAULTS = {
  rules: "mahjong",
  hand: EXAMPLES.mahjong,
  out: "",
  dora: "",
  jokers: "",
  goal: "any",
  draws: "18",
  void: "",
  seatWind: "south",
  roundWind: "east",
  drawing: "random",
  drawn: "",
  tilesTo: "hand",
};

/** The value of `drawn` between a discard and the draw that the user will enter. */
export const AWAITED = "next";

export const PILES = ["hand", "out", "dora", "jokers"];

/** The state's name for each of the library's arguments. */
export const FIELDS = {
  game: "rules",
  hand: "hand",
  seen: "out",
  dora: "dora",
  wild: "jokers",
  goal: "goal",
  draws: "draws",
  only: "void",
  seat_wind: "seatWind",
  round_wind: "roundWind",
};

const winningRules = new Map();

/** `winning` and each of `piles` are undefined until `readPosition` has asked the server. */
export function positionOf(state, games) {
  const rules = Object.hasOwn(EXAMPLES, state.rules) ? state.rules : DEFAULTS.rules;
  const game = games.find(({ name }) => name === rules);
  const piles = Object.fromEntries(PILES.map((name) => [name, pileOf(game, state[name])]));
  if (state.jokers.trim() === NO_WILD) piles.jokers = EMPTY;
  if (!state.jokers.trim()) piles.jokers = { ...EMPTY, tiles: game.wild };
  // A game with no red fives takes one for a plain five.
  const card = (name) => (game.cards.some((own) => own.name === name) ? name : plain(name));
  const cardsIn = (name) => allTiles(piles[name] ?? EMPTY).map(card);
  return {
    state,
    game,
    piles,
    cardsIn,
    winning: winningRules.get(rules),
    size: game.seats.me,
    wall: remaining(game, ["hand", "out", "dora"].flatMap(cardsIn)),
  };
}

/** Returns the refusal of each text that cannot be read, by its field. */
export async function readPosition({ state, game, piles, winning }, signal) {
  const refusals = {};
  const reading = PILES.filter((name) => !piles[name]).map((name) =>
    readPile(game, state[name], signal).catch((refusal) => (refusals[name] = refusal)),
  );
  if (!winning) {
    const described = await request("/page/game", { game: game.name }, signal);
    winningRules.set(game.name, described.winning);
  }
  await Promise.all(reading);
  signal.throwIfAborted();
  return refusals;
}

export const isOutOfDraws = ({ state, wall }) => /^\s*0+\s*$/.test(state.draws) || !wall.length;

/** The last pile with a tile of which the piles together hold too many. */
export function overdrawnPile({ game, cardsIn }) {
  const piles = ["hand", "out", "dora"];
  const taken = piles.flatMap(cardsIn);
  const over = game.cards.find(
    ({ name, copies }) => taken.filter((other) => other === name).length > copies,
  );
  return over && piles.findLast((name) => cardsIn(name).includes(over.name));
}

export function playOptions(position) {
  const { state, game, winning, cardsIn } = position;
  const given = (name) => (state[name] !== DEFAULTS[name] && state[name].trim()) || undefined;
  const options = {
    game: game.name,
    hand: state.hand,
    seen: given("out"),
    goal: given("goal"),
    // With no draws left, the library still says whether the hand has won.
    draws: isOutOfDraws(position) ? 1 : given("draws"),
    wild: given("jokers") && ([...new Set(cardsIn("jokers"))].join(",") || NO_WILD),
    only: given("void") && `suit != ${state.void}`,
  };
  // Being ready is not scored, but the indicators are still out of the wall.
  if (winning.scoring && state.goal === "ready")
    return { ...options, seen: [options.seen, given("dora")].filter(Boolean) };
  const winds = winning.scoring && { seat_wind: given("seatWind"), round_wind: given("roundWind") };
  return { ...options, dora: given("dora"), ...winds };
}
