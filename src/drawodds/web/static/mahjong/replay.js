// @ts-check
// Plays a game's moves. Each visible tile lies in just one pile. The lists of safe tiles are no
// such piles: they only name tiles, which lie elsewhere.

import { remaining, without } from "../parts.js";
import { allTiles, EMPTY, handSize, pileOf, plain, redFive, spell } from "./piles.js";

/** @typedef {import("../work.js").State} State */
/** @typedef {import("./position.js").Pile} Pile */
/**
 * `draw`, `throw` and `see` take a tile, and `threw` an opponent and a tile, as in "left 4p".
 * `pass` lets that tile go. `meld` says that one was made, and for a call where its tile lay, as in
 * "left 4p" or "wall 4p". The others are corrections, and take a box's new text. `seen` corrects
 * the box `out`. So does `out` in stored games, whose text has the player's own discards too.
 * @typedef {[kind: string, value: string]} Move
 */

/** The opponents, in the order of their turns. Each has a pile of discards by this name. */
export const SEATS = ["right", "across", "left"];
/** For each seat in riichi, the tiles that it has let pass. */
export const SAFE = ["riichi1", "riichi2", "riichi3"];
/** What lies face up on the table. `thrown` are the player's own discards. */
export const FACE_UP = ["out", "thrown", ...SEATS];

const MOST_CORRECTED = 3; // tiles; a hand that loses more is another hand
const TILE = "(\\d[mps]|[1-7]z)";
const FORMS = [
  `(draw|throw|see) ${TILE}`,
  `threw (${SEATS.join("|")}) ${TILE}`,
  `meld ((wall|${FACE_UP.join("|")}) ${TILE})?`,
  "pass ",
  `(${["hand", "seen", "draws", "declared", ...FACE_UP, ...SAFE].join("|")}) .*`,
];
const MOVE = new RegExp(`^(${FORMS.join("|")})$`, "s");

/**
 * @param {string} text
 * @returns {Move[] | null} null if a link has damaged them
 */
export function movesIn(text) {
  try {
    /** @type {Move[]} */
    const moves = JSON.parse(text || "[]");
    return moves.every(([kind, value]) => MOVE.test(`${kind} ${value.trim()}`)) ? moves : null;
  } catch {
    return null;
  }
}

/** @param {string} kind of a correction */
export const boxOf = (kind) => (kind === "seen" ? "out" : kind);

/** @param {string} seat */
export const safeBox = (seat) => SAFE[SEATS.indexOf(seat)];

/** @type {(tiles: string[], taken: string[]) => string[]} */
export const less = (tiles, taken) => taken.reduce(without, tiles);

/** The table as the moves leave it. A pile is undefined until the server has read its text. */
export class Replay {
  /** @type {{ by: string, pile: string, tile: string } | null} A discard that can be called. */
  offer = null;
  /** @type {{ pile: string, tile: string }[]} The discards that are now in my melds. */
  taken = [];
  /** @type {{ pile: string, tile: string, lists: string[] }[]} Discards, and where each is safe. */
  passed = [];
  /** @type {Record<string, string[]>} Face up by my last discard, so no longer to be called. */
  gone = {};
  /** Who discarded last. It is empty after a draw or a meld. */
  thrower = "";
  drawsUsed = 0;
  isAnotherHand = false;
  isDamaged = false;

  /**
   * @param {State} state
   * @param {any} game
   */
  constructor(state, game) {
    this.game = game;
    /** @type {State} */
    this.texts = { draws: state.draws, declared: state.declared };
    /** @type {Record<string, Pile | undefined>} */
    this.piles = {};
    for (const name of ["hand", "dora", ...FACE_UP, ...SAFE]) this.read(name, state[name]);
    this.drawn = state.drawn;
    this.called = state.called;
    this.turnHasDraw = !this.isFull();
    /** The table from which the draws are counted, unless their number is given. */
    this.start = { hand: state.hand, seen: this.faceUp(), dora: state.dora };
  }

  /** @type {(name: string) => string[]} */
  tilesIn = (name) => allTiles(this.piles[name] ?? EMPTY);

  isFull() {
    return handSize(this.piles.hand ?? EMPTY) > this.game.seats.me;
  }

  declared() {
    const named = this.texts.declared.split(",");
    return SEATS.filter((seat) => named.includes(seat) || this.texts[safeBox(seat)].trim());
  }

  /** @param {string} seat The kinds of tile on which it cannot win. */
  safeAgainst(seat) {
    const taken = this.taken.filter(({ pile }) => pile === seat).map(({ tile }) => tile);
    const tiles = [...this.tilesIn(seat), ...taken, ...this.tilesIn(safeBox(seat))];
    return [...new Set(tiles.map(plain))];
  }

  faceUp() {
    return [...FACE_UP.flatMap(this.tilesIn), ...this.unplaced()];
  }

  /** The tiles that must have been thrown, as they are listed as safe, but that no pile has. */
  unplaced() {
    const placed = FACE_UP.flatMap(this.tilesIn);
    const open = this.piles.hand?.melds.filter(({ closed }) => !closed) ?? [];
    const mayBeCalled = open.flatMap(({ tiles }) => [...new Set(tiles.map(plain))]);
    /** @type {string[]} */
    const found = [];
    for (const listed of SAFE.map(this.tilesIn))
      for (const kind of less(
        listed.map(plain),
        [...placed, ...found, ...mayBeCalled].map(plain),
      )) {
        const held = ["hand", "dora"].flatMap(this.tilesIn);
        const wall = remaining(this.game, [...placed, ...found, ...held]);
        const red = kind[0] === "5" ? redFive(kind) : kind;
        const copy = [listed.includes(red) ? red : kind, kind, red].find((c) => wall.includes(c));
        if (copy) found.push(copy);
      }
    return found;
  }

  /** Counts this turn's draw, if it has come. */
  settle() {
    if (!this.isFull()) return;
    this.drawsUsed += Number(this.turnHasDraw);
    this.turnHasDraw = false;
  }

  /** @param {Move} move */
  play([kind, value]) {
    const [place, tile] = value.trim().split(" ");
    switch (kind) {
      case "see":
        return this.add("out", value);
      case "draw":
        [this.drawn, this.called, this.thrower, this.offer] = [value, "", "", null];
        return this.add("hand", value);
      case "throw":
        return this.discard(value);
      case "threw":
        this.offer = { by: place, pile: this.lay(place, tile), tile };
        this.thrower = place;
        return;
      case "pass":
        this.offer = null;
        return;
      case "meld":
        this.settle();
        return this.meld(place, tile);
      case "draws":
        this.settle();
        [this.texts.draws, this.drawsUsed] = [value, 0];
        this.start = { ...this.start, hand: this.texts.hand, seen: this.faceUp() };
        return;
      case "declared":
        this.texts.declared = value;
        for (const seat of less(SEATS, value.split(","))) this.read(safeBox(seat), "");
        return;
      case "hand":
        return this.correctHand(value);
      case "out":
        return this.correctWithOwnDiscards(value);
      default:
        return this.correct(boxOf(kind), value);
    }
  }

  /** @param {string} tile */
  discard(tile) {
    this.settle();
    this.isDamaged ||= this.piles.hand?.tiles.includes(tile) === false;
    this.lay("thrown", tile);
    this.remove("hand", [tile]);
    [this.turnHasDraw, this.drawn, this.called] = [true, "", ""];
    [this.thrower, this.offer] = ["me", null];
    this.gone = Object.fromEntries(FACE_UP.map((name) => [name, this.tilesIn(name)]));
  }

  /**
   * Puts a discard on the table. Only riichi's rules ask whose it is.
   * @param {string} owners the pile of its owner's discards
   * @param {string} tile
   * @returns {string} the pile that it went to
   */
  lay(owners, tile) {
    // These get a place first, or the new tile would pass for one of them.
    for (const earlier of this.unplaced()) this.add("out", earlier);
    const pile = this.game.winning.scoring ? owners : "out";
    const lists = without(this.declared(), owners).map(safeBox);
    this.add(pile, tile);
    for (const name of lists) this.add(name, plain(tile));
    this.passed.push({ pile, tile, lists });
    return pile;
  }

  /**
   * @param {string} pile where the called tile lay
   * @param {string} tile none unless the meld is a call
   */
  meld(pile, tile = "") {
    [this.turnHasDraw, this.called, this.thrower, this.offer] = [false, tile, "", null];
    if (!FACE_UP.includes(pile)) return;
    this.remove(pile, [tile]);
    this.taken.push({ pile, tile });
  }

  /** @type {(name: string, tile: string) => void} */
  add(name, tile) {
    this.change(name, (tiles) => [...tiles, tile]);
  }

  /** @type {(name: string, taken: string[]) => void} */
  remove(name, taken) {
    if (taken.length) this.change(name, (tiles) => less(tiles, taken));
  }

  /** @type {(name: string, changed: (tiles: string[]) => string[]) => void} */
  change(name, changed) {
    const pile = this.piles[name];
    if (!pile) return;
    this.piles[name] = { ...pile, tiles: changed(pile.tiles) };
    this.texts[name] = spell(this.piles[name]);
  }

  /** @type {(name: string, text: string) => void} */
  read(name, text) {
    [this.texts[name], this.piles[name]] = [text, pileOf(this.game, text)];
  }

  /**
   * A discard that is taken back was never thrown, so it is neither safe nor on offer.
   * @type {(name: string, text: string) => void}
   */
  correct(name, text) {
    const before = this.tilesIn(name);
    this.read(name, text);
    for (const lost of less(before, this.tilesIn(name))) {
      if (this.offer?.pile === name && this.offer.tile === lost) this.offer = null;
      const entry = this.passed.findLast(({ pile, tile }) => pile === name && tile === lost);
      for (const list of entry?.lists ?? []) this.remove(list, [plain(lost)]);
      this.passed = without(this.passed, entry);
    }
  }

  /** @param {string} text */
  correctWithOwnDiscards(text) {
    const discards = this.tilesIn("thrown");
    this.read("out", text);
    this.remove("thrown", less(discards, this.tilesIn("out")));
    this.remove("out", discards);
  }

  /** @param {string} text */
  correctHand(text) {
    const before = this.piles.hand;
    this.read("hand", text);
    this.drawn = "";
    const after = this.piles.hand;
    if (!before || !after) return;
    const gained = less(allTiles(after), allTiles(before));
    const [newMeld] = after.melds.slice(before.melds.length);
    const isCall =
      handSize(before) === this.game.seats.me &&
      gained.length === 1 &&
      newMeld?.closed === false &&
      newMeld.tiles.includes(gained[0]);
    if (isCall) this.meld(this.offer?.tile === gained[0] ? this.offer.pile : "wall", gained[0]);
    const added = less(after.tiles, before.tiles);
    if (added.length === 1 && this.isFull() && this.turnHasDraw) this.drawn = added[0];
    this.isAnotherHand = less(allTiles(before), allTiles(after)).length > MOST_CORRECTED;
  }
}
