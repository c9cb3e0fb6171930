// @ts-check
// The Mahjong view's controls, drawn from a position. A pile's box shows its tiles or its error.

import { button, div, el, field, input, quiet, redraw, select, tabs } from "../dom.js";
import { marked, t } from "../language.js";
import { linkButton, without } from "../parts.js";
import { showValue } from "../work.js";
import { meldKinds } from "./melds.js";
import {
  addTile,
  cleared,
  dealAtRandom,
  declare,
  meldMoves,
  switchRules,
  withPile,
} from "./moves.js";
import { palette } from "./palette.js";
import { sorted, spellMeld } from "./piles.js";
import { BLANK, goalsOf, isAboutToDraw, PILES } from "./position.js";
import { SAFE, SEATS, safeBox } from "./replay.js";
import { tile } from "./tiles.js";

/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./position.js").Meld} Meld */
/** @typedef {import("../work.js").Setter} Setter */

export const LABELS = marked({
  rules: "Rules",
  hand: "Hand",
  out: "Seen tiles",
  dora: "Dora indicators",
  jokers: "Wild tiles",
  thrown: "My discards",
  right: "Right's discards",
  across: "Across's discards",
  left: "Left's discards",
  riichi1: "Also safe from Right",
  riichi2: "Also safe from Across",
  riichi3: "Also safe from Left",
  opponents: "Opponents",
  goal: "Goal",
  draws: "Draws left",
  drawing: "After a discard",
  void: "Void suit",
  seatWind: "Seat wind",
  roundWind: "Round wind",
});
const RULES = marked({
  mahjong: "Mahjong, no scoring",
  riichi: "Riichi, for points",
  sichuan: "Sichuan",
  hongzhong: "Hongzhong",
  taiwan: "Taiwanese, 16 tiles",
  sanma: "Sanma, three players",
});
const GOALS = marked({
  any: "Any win",
  standard: "Sets and a pair",
  "seven-pairs": "Seven pairs",
  "thirteen-orphans": "Thirteen orphans",
  triplets: "All triplets",
  ready: "Ready (tenpai)",
});
const DRAWING = marked({ random: "Draw at random", own: "I enter my draw" });
const OPPONENTS = marked({ table: "Three, at a table", none: "None: play alone" });
const SUITS = marked({ "": "None", m: "Characters", p: "Circles", s: "Bamboo" });
const WINDS = marked({ east: "East", south: "South", west: "West", north: "North" });
export const TARGETS = marked({
  hand: "Hand",
  out: "Seen",
  dora: "Dora",
  jokers: "Wild",
  chi: "Chi",
  pon: "Pon",
  kan: "Open kan",
  closedKan: "Closed kan",
  right: "Right",
  across: "Across",
  left: "Left",
  thrown: "My discards",
  riichi1: "Safe: right",
  riichi2: "Safe: across",
  riichi3: "Safe: left",
});
const HINTS = marked({
  hand: "Click a tile below to add it to the hand. Click one in the hand to take it back.",
  out: "Click the tiles that were thrown, or that others have called.",
  dora: "Click the indicator, not the dora. It counts as seen.",
  jokers: "Click a tile to make all its copies wild.",
  others: "Click the tiles of others' melds. A tile that they called stays among the discards.",
  thrown: "Click your own discards, even those that were called. They decide furiten.",
  discards: "Click that player's earlier discards. Tick “Riichi” if they have declared.",
  safe: "Click what others have thrown since that riichi. A tile that is also among the discards counts once.",
  chi: "Click the lowest tile.",
  pon: "Click the tile.",
  kan: "Click the tile. A pon of it becomes a kan.",
  closedKan: "Click the tile.",
  call: "Click the tile that you call. If you entered it as seen, it moves from there.",
});
const SETTINGS = ["goal", "draws", "drawing", "opponents", "void", "seatWind", "roundWind"];
const RIICHI_PILES = ["thrown", ...SEATS, ...SAFE];

/** @type {(position: Position, target: string) => string} */
function hintFor(position, target) {
  if (["chi", "pon", "kan"].includes(target) && isAboutToDraw(position)) return HINTS.call;
  if (target === "out" && position.game.winning.scoring) return HINTS.others;
  return HINTS[target] ?? (SEATS.includes(target) ? HINTS.discards : HINTS.safe);
}

/** @type {(meld: Meld, label: string, key: string, onclick: (event: MouseEvent) => unknown) => Element} */
const meldButton = (meld, label, key, onclick) =>
  button(sorted(meld.tiles).map(tile), onclick, {
    class: meld.closed ? "meld closed" : "meld",
    "aria-label": label.replace("{name}", spellMeld(meld)),
    "data-key": key,
  });

/**
 * @param {object} view
 * @param {any[]} view.games
 * @param {() => Position} view.now
 * @param {Setter} view.set
 * @param {(name: string, text: string) => void} view.type for a keystroke in a box
 * @param {HTMLElement} view.undoButton
 */
export function tileForm({ games, now, set, type, undoButton }) {
  /** @type {(name: string, attributes: object) => any} */
  const typed = (name, attributes) =>
    input({
      id: name,
      oninput: (/** @type {any} */ { target }) => type(name, target.value),
      ...attributes,
    });
  const choice = (/** @type {string} */ name) =>
    select([], null, (/** @type {string} */ value) => set(chosen(name, value)), { id: name });
  /** @type {(name: string, value: string) => import("../work.js").Changes} */
  const chosen = (name, value) =>
    name === "rules"
      ? switchRules(
          now(),
          games.find((game) => game.name === value),
        )
      : { [name]: value };
  /** @type {Record<string, any>} */
  const controls = Object.fromEntries([
    ...["rules", ...SETTINGS].map((name) => [name, choice(name)]),
    ...PILES.map((name) => [name, typed(name, { class: "code" })]),
    ["draws", typed("draws", { inputmode: "numeric" })],
  ]);
  const beside = (/** @type {string} */ name) => {
    const label = field(t(LABELS[name]), controls[name]);
    label.classList.add("beside");
    return label;
  };
  /** @type {Record<string, HTMLElement>[]} */
  const [boxes, parts] = [{}, {}];
  for (const name of PILES) {
    boxes[name] = el("div", { class: "held tile-pile", id: `${name}-tiles` });
    parts[name] = div("stack tight", beside(name), boxes[name]);
  }
  /** @type {Record<string, HTMLInputElement>} */
  const ticks = {};
  for (const seat of SEATS) {
    const onchange = () => set(declare(now(), seat));
    ticks[seat] = input({ type: "checkbox", id: `${seat}-riichi`, onchange });
    const tick = el("label", { class: "tick" }, ticks[seat], t("Riichi"));
    parts[seat].prepend(div("with-tick", parts[seat].firstChild, tick));
  }
  for (const name of SETTINGS) parts[name] = field(t(LABELS[name]), controls[name]);
  const [targets, hint, tiles] = [div("tile-targets"), div("tile-hint"), div("palette")];
  const settingErrors = el("div", { class: "stack", id: "setting-errors" });
  undoButton.classList.add("chip");
  const node = el(
    "section",
    { class: "panel stack tile-form" },
    beside("rules"),
    div(
      "row",
      button(t("Deal at random"), () => set(dealAtRandom(now())), { class: "chip primary" }),
      button(t("Clear"), () => set(cleared), { class: "chip" }),
      undoButton,
      linkButton(),
    ),
    parts.hand,
    div("stack tight", targets, hint),
    tiles,
    SEATS.map((seat) => [parts[seat], parts[safeBox(seat)]]),
    [parts.thrown, parts.out, parts.dora, parts.jokers],
    div("tile-settings", ...SETTINGS.map((name) => parts[name])),
    settingErrors,
  );

  /**
   * A value that came in a link is offered too, so the control never shows another.
   * @param {string} name
   * @param {Record<string, string>} words
   */
  function offer(name, words, values = Object.keys(words), own = now().state[name] || BLANK[name]) {
    const all = [...new Set([...values, own])];
    const control = controls[name];
    if (String(all) !== String([...control.options].map(({ value }) => value))) {
      const label = (/** @type {string} */ value) =>
        Object.hasOwn(words, value) ? t(words[value]) : value;
      redraw(
        control,
        all.map((value) => el("option", { value }, label(value))),
      );
    }
    showValue(control, own);
  }

  /** The table's own number of draws is shown once it is known. */
  function drawCount() {
    const { texts, drawsLeft } = now();
    showValue(controls.draws, texts.draws);
    controls.draws.placeholder = drawsLeft ?? "";
  }

  /** @param {Position} position */
  function drawSettings({ state, game, texts, declared }) {
    const isScored = Boolean(game.winning.scoring);
    offer("rules", RULES, Object.keys(RULES), game.name);
    offer("goal", GOALS, goalsOf(game));
    offer("drawing", DRAWING);
    offer("void", SUITS);
    for (const name of ["opponents", "seatWind", "roundWind"]) {
      offer(name, name === "opponents" ? OPPONENTS : WINDS);
      parts[name].hidden = !isScored;
      controls[name].disabled = state.goal === "ready";
    }
    parts.dora.hidden = !isScored && !state.dora;
    parts.jokers.hidden = isScored && !state.jokers;
    for (const name of ["thrown", ...SEATS]) parts[name].hidden = !isScored && !texts[name];
    for (const seat of SEATS) {
      ticks[seat].checked = declared.includes(seat);
      parts[safeBox(seat)].hidden = !ticks[seat].checked;
    }
    for (const name of PILES) showValue(controls[name], texts[name]);
    drawCount();
  }

  /** @type {(position: Position, kind: string, name: string) => (() => void) | null} */
  function meldClick(position, kind, name) {
    const ways = meldMoves(position, kind, name);
    if (ways.length < 2) return ways.length ? () => set(ways[0].move) : null;
    const choices = () =>
      ways.map(({ meld, move }, at) =>
        meldButton(meld, t("Call {name}"), `call-${at}`, () => set(move)),
      );
    return () => {
      redraw(hint, choices());
      hint.querySelector("button").focus({ preventScroll: true });
    };
  }

  /** @param {Position} position */
  function drawPalette(position) {
    const { state, game } = position;
    const open = [...PILES.filter((name) => !parts[name].hidden), ...meldKinds(game)];
    const target = open.includes(state.tilesTo) ? state.tilesTo : "hand";
    const names = Object.keys(TARGETS).filter(
      (name) => !RIICHI_PILES.includes(name) || game.winning.scoring,
    );
    const choices = tabs(
      names.map((name) => [name, t(TARGETS[name])]),
      target,
      (/** @type {string} */ tilesTo) => set({ tilesTo }, { lasting: true }),
    );
    for (const [at, name] of names.entries()) choices.children[at].disabled = !open.includes(name);
    redraw(targets, choices);
    redraw(hint, quiet(t(hintFor(position, target))));
    const onclick = (/** @type {string} */ name) => {
      if (!PILES.includes(target)) return meldClick(position, target, name);
      const move = addTile(position, target, name);
      return move && (() => set(move));
    };
    redraw(tiles, palette(game, onclick, t("Add {name}"), "tile"));
  }

  /** @param {Record<string, Element>} errors a node for each field at fault */
  function draw(errors = {}) {
    const position = now();
    drawSettings(position);
    drawPalette(position);
    for (const name of PILES) {
      const shown = errors[name] ?? pileButtons(position, name, set);
      boxes[name].inert = !shown;
      boxes[name].setAttribute("aria-busy", String(!shown));
      if (shown) redraw(boxes[name], shown);
    }
    for (const [name, control] of Object.entries(controls))
      control.setAttribute("aria-invalid", String(name in errors));
    redraw(settingErrors, ...SETTINGS.map((name) => errors[name]));
  }

  return { node, draw, drawCount };
}

/** @type {(position: Position, name: string, set: Setter) => unknown} */
function pileButtons(position, name, set) {
  const pile = position.piles[name];
  if (!pile) return null;
  const drawn = name === "hand" && pile.tiles.find((own) => own === position.drawn);
  /** @type {string[]} */
  const tiles = drawn ? [...sorted(without(pile.tiles, drawn)), drawn] : sorted(pile.tiles);
  const wild = position.cardsIn("jokers");
  // The second click of a double click would take back the tile that slid into the gap.
  const takeBack = (/** @type {object} */ rest) => (/** @type {MouseEvent} */ event) =>
    event.detail < 2 && set(withPile(position, name, { ...pile, ...rest }));
  const held = tiles.map((own, at) => {
    const control = button(tile(own), takeBack({ tiles: without(tiles, own) }), {
      class: "tile-button",
      "aria-label": t("Remove {name}", { name: own }),
      "data-key": `${name}-${at}`,
    });
    control.classList.toggle("drawn", Boolean(drawn) && at === tiles.length - 1);
    control.classList.toggle("wild-tile", wild.includes(own));
    return control;
  });
  const melds = pile.melds.map((meld, at) => {
    const remove = takeBack({ melds: without(pile.melds, meld) });
    return meldButton(meld, t("Remove {name}"), `${name}-meld-${at}`, remove);
  });
  return [held, melds];
}
