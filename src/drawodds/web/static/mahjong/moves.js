// What each click does. A move is a change of the state, or null where it cannot be made.

import { remaining, shuffled, without } from "../parts.js";
import { EMPTY, handSize, isRed, NO_WILD, plain, redFive, spell, writePile } from "./piles.js";
import { AWAITED, DEFAULTS, EXAMPLES, isOutOfDraws } from "./position.js";

export const MELDS = ["chi", "pon", "kan", "closedKan"];
const MOST_INDICATORS = 5;

export function withPile({ game }, name, pile) {
  const text = writePile(game, pile);
  if (name === "hand") return { hand: text, drawn: null };
  return { [name]: name === "jokers" && !text && game.wild.length ? NO_WILD : text };
}

/** `target` is a pile or a kind of meld. */
export function addTile(position, target, name) {
  const { state, piles, wall, size } = position;
  const to = MELDS.includes(target) ? "hand" : target;
  const pile = piles[to];
  if (!pile) {
    // The typed text stays. Tiles after it could lend their suit to numbers that lack one.
    const added = to === target ? { ...EMPTY, tiles: [name] } : meldAlone(position, target, name);
    return added && { [to]: `${spell(added)} ${state[to]}` };
  }
  if (to !== target) {
    const hand = withMeld(position, target, name);
    return hand && withPile(position, to, hand);
  }
  const fits = {
    hand: wall.includes(name) && handSize(pile) <= size,
    out: wall.includes(name),
    dora: wall.includes(name) && pile.tiles.length < MOST_INDICATORS,
    jokers: !pile.tiles.includes(name),
  };
  if (!fits[to]) return null;
  const isDraw = to === "hand" && state.drawn === AWAITED && !isOutOfDraws(position);
  return {
    ...withPile(position, to, { ...pile, tiles: [...pile.tiles, name] }),
    ...(isDraw && afterDraw(position, name)),
  };
}

const meldAlone = (position, kind, name) =>
  withMeld({ ...position, piles: { hand: EMPTY } }, kind, name);

function meldTiles(kind, name) {
  const [number, suit] = [Number(plain(name)[0]), name[1]];
  if (kind !== "chi") return [name, ...Array(kind === "pon" ? 2 : 3).fill(plain(name))];
  return suit === "z" || number > 7 ? null : [name, `${number + 1}${suit}`, `${number + 2}${suit}`];
}

/** The tile itself, or the red five that can stand in for it. */
const findIn = (tiles, name) =>
  [name, name[0] === "5" && redFive(name)].find((own) => tiles.includes(own));

/** A hand with room takes the meld from the wall. A fuller one gives the tiles that it has. */
function withMeld({ piles: { hand }, wall, size }, kind, name) {
  const grown = kind === "kan" ? addedKan(hand, wall, name) : redInChi(hand, wall, kind, name);
  const wanted = meldTiles(kind, name);
  if (grown || !wanted) return grown;
  const isCall = handSize(hand) + 3 > size + 1;
  let [held, left] = [hand.tiles, wall];
  const tiles = wanted.map((tile) => {
    const own = isCall && findIn(held, tile);
    const found = own || findIn(left, tile);
    if (own) held = without(held, own);
    else left = without(left, found);
    return found;
  });
  const next = { tiles: held, melds: [...hand.melds, { tiles, closed: kind === "closedKan" }] };
  return tiles.every(Boolean) && handSize(next) <= size + 1 ? next : null;
}

function addedKan(hand, wall, name) {
  const at = hand.melds.findIndex(
    ({ tiles }) => tiles.length === 3 && tiles.every((tile) => plain(tile) === plain(name)),
  );
  const fourth = findIn([...hand.tiles, ...wall], plain(name));
  if (at < 0 || !fourth) return null;
  const melds = hand.melds.with(at, { tiles: [...hand.melds[at].tiles, fourth], closed: false });
  return { tiles: without(hand.tiles, fourth), melds };
}

/** A red five takes the plain five's place in the last meld, if that is a chi with one. */
function redInChi(hand, wall, kind, name) {
  const tiles = hand.melds.at(-1)?.tiles ?? [];
  const others = without(tiles, plain(name));
  const hasOneFive = others.length < tiles.length && !others.includes(plain(name));
  if (kind !== "chi" || !isRed(name) || !wall.includes(name) || !hasOneFive) return null;
  return { ...hand, melds: hand.melds.with(-1, { tiles: [...others, name], closed: false }) };
}

const afterDraw = ({ state, wall }, drawn) => ({
  draws: Math.min(Number(state.draws.normalize("NFKC")) || DEFAULTS.draws, wall.length) - 1,
  drawn,
});

/** Discard, if there is a tile to discard. Then draw from what is really left, or await a draw. */
export function playTurn(position, discard) {
  if (isOutOfDraws(position)) return null;
  const { state, piles, wall } = position;
  const thrown = discard ? [findIn(piles.hand.tiles, discard)] : [];
  const drawn = discard && state.drawing === "own" ? [] : shuffled(wall).slice(0, 1);
  const tiles = [...without(piles.hand.tiles, thrown[0]), ...drawn];
  return {
    ...withPile(position, "hand", { ...piles.hand, tiles }),
    ...withPile(position, "out", { ...piles.out, tiles: [...piles.out.tiles, ...thrown] }),
    ...(drawn.length ? afterDraw(position, drawn[0]) : { drawn: AWAITED, tilesTo: null }),
  };
}

export const cleared = { hand: "", out: null, dora: null, draws: null, drawn: null, tilesTo: null };

export function dealAtRandom(position) {
  const { game, size, winning } = position;
  const deck = shuffled(remaining(game, []));
  const dealt = (name, count) =>
    withPile(position, name, { ...EMPTY, tiles: deck.splice(0, count) });
  return { ...cleared, ...dealt("hand", size + 1), ...(winning?.scoring && dealt("dora", 1)) };
}

/** The user's own tiles stay. What belongs to one rule set does not. */
export function switchRules({ state, game }, rules) {
  const hand = state.hand === EXAMPLES[game.name] ? EXAMPLES[rules] : state.hand;
  return { rules, hand, dora: null, jokers: null, void: null, tilesTo: null };
}
