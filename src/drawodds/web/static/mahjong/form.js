// The Mahjong view's controls, drawn from a position. A pile's box shows its tiles or its error.

import { button, div, el, field, input, quiet, redraw, select, tabs } from "../dom.js";
import { t, translated } from "../language.js";
import { linkButton, without } from "../parts.js";
import { showValue } from "../state.js";
import { addTile, cleared, dealAtRandom, MELDS, switchRules, withPile } from "./moves.js";
import { isRed, sorted, spellMeld } from "./piles.js";
import { DEFAULTS, EXAMPLES, PILES } from "./position.js";
import { tile } from "./tiles.js";

const WINDS = ["east", "south", "west", "north"];

/** `now` gives the position. `set` changes the state, and `type` does so for a keystroke. */
export function tileForm({ now, set, type, undoButton }) {
  const typed = (name, attributes) =>
    input({ id: name, oninput: ({ target }) => type(name, target.value), ...attributes });
  const beside = (name, control) => {
    const label = field(t(`mj.${name}`), control);
    label.classList.add("beside");
    return label;
  };
  const choice = (name, move = (value) => ({ [name]: value })) =>
    select([], null, (value) => set(move(value)), { id: name });
  const controls = {
    ...Object.fromEntries(PILES.map((name) => [name, typed(name, { class: "code" })])),
    rules: choice("rules", (rules) => switchRules(now(), rules)),
    goal: choice("goal"),
    drawing: choice("drawing"),
    void: choice("void"),
    seatWind: choice("seatWind"),
    roundWind: choice("roundWind"),
    draws: typed("draws", { inputmode: "numeric", placeholder: DEFAULTS.draws }),
  };
  const [boxes, parts] = [{}, {}];
  for (const name of PILES) {
    boxes[name] = el("div", { class: "held tile-pile", id: `${name}-tiles` });
    parts[name] = div("stack tight", beside(name, controls[name]), boxes[name]);
  }
  const settings = ["goal", "draws", "drawing", "void", "seatWind", "roundWind"];
  for (const name of settings) parts[name] = field(t(`mj.${name}`), controls[name]);
  const [targets, palette] = [div("stack tight tile-targets"), div("palette")];
  const settingErrors = el("div", { class: "stack", id: "setting-errors" });
  undoButton.classList.add("chip");
  const node = el(
    "section",
    { class: "panel stack tile-form" },
    beside("rules", controls.rules),
    div(
      "row",
      button(t("random"), () => set(dealAtRandom(now())), { class: "chip primary" }),
      button(t("clear"), () => set(cleared), { class: "chip" }),
      undoButton,
      linkButton(),
    ),
    parts.hand,
    targets,
    palette,
    parts.out,
    parts.dora,
    parts.jokers,
    div("tile-settings", ...settings.map((name) => parts[name])),
    settingErrors,
  );

  /** A value that came in a link is offered too, so the control never shows another. */
  function offer(name, values, words = name, chosen = now().state[name] || DEFAULTS[name]) {
    const all = [...new Set([...values, chosen])];
    const control = controls[name];
    if (String(all) !== String([...control.options].map(({ value }) => value))) {
      const option = (value) => el("option", { value }, translated(`mj.${words}.${value}`, value));
      redraw(control, all.map(option));
    }
    showValue(control, chosen);
  }

  function drawSettings({ state, game, winning }) {
    const isScored = Boolean(winning?.scoring);
    offer("rules", Object.keys(EXAMPLES), "rules", game.name);
    offer("goal", ["any", ...(winning?.forms ?? []), "ready"]);
    offer("drawing", ["random", "own"]);
    offer("void", ["", ..."mps"]);
    for (const name of ["seatWind", "roundWind"]) {
      offer(name, WINDS, "wind");
      parts[name].hidden = !isScored;
      controls[name].disabled = state.goal === "ready";
    }
    parts.dora.hidden = !isScored && !state.dora;
    parts.jokers.hidden = isScored && !state.jokers;
    for (const name of [...PILES, "draws"]) showValue(controls[name], state[name]);
  }

  function drawPalette(position) {
    const { state, game } = position;
    const names = [...PILES, ...MELDS];
    const isOpen = (name) => names.includes(name) && !parts[name]?.hidden;
    const target = isOpen(state.tilesTo) ? state.tilesTo : "hand";
    const choose = (tilesTo) => set({ tilesTo }, { undoable: false });
    const choices = tabs(
      names.map((name) => [name, t(`mj.to.${name}`)]),
      target,
      choose,
    );
    names.forEach((name, at) => (choices.children[at].disabled = !isOpen(name)));
    redraw(targets, choices, quiet(t(`mj.hint.${target}`)));
    const pick = ({ name }) => {
      const move = addTile(position, target, name);
      const control = button(tile(name), () => set(move), {
        class: "tile-button",
        disabled: !move,
        "aria-label": t("add", { name }),
        "data-key": `tile-${name}`,
      });
      control.style.gridArea = `${"mpsz".indexOf(name[1]) + 1} / ${isRed(name) ? 10 : name[0]}`;
      return control;
    };
    redraw(palette, game.cards.map(pick));
  }

  /** `errors` holds a node for each field at fault. */
  function draw(errors = {}) {
    const position = now();
    drawSettings(position);
    drawPalette(position);
    for (const name of PILES) {
      const shown = errors[name] ?? (position.piles[name] && pileButtons(position, name, set));
      boxes[name].inert = !shown;
      boxes[name].setAttribute("aria-busy", String(!shown));
      if (shown) redraw(boxes[name], shown);
    }
    for (const [name, control] of Object.entries(controls))
      control.setAttribute("aria-invalid", String(name in errors));
    redraw(settingErrors, ...settings.map((name) => errors[name]));
  }

  return { node, draw };
}

function pileButtons(position, name, set) {
  const pile = position.piles[name];
  const drawn = name === "hand" && pile.tiles.find((own) => own === position.state.drawn);
  const tiles = drawn ? [...sorted(without(pile.tiles, drawn)), drawn] : sorted(pile.tiles);
  const wild = position.cardsIn("jokers");
  // The second click of a double click would take back the tile that slid into the gap.
  const takeBack = (rest) => (event) =>
    event.detail < 2 && set(withPile(position, name, { ...pile, ...rest }));
  const tileButton = (own, at) => {
    const control = button(tile(own), takeBack({ tiles: without(tiles, own) }), {
      class: "tile-button",
      "aria-label": t("remove", { name: own }),
      "data-key": `${name}-${at}`,
    });
    control.classList.toggle("drawn", Boolean(drawn) && at === tiles.length - 1);
    control.classList.toggle("wild-tile", wild.includes(own));
    return control;
  };
  const meldButton = (meld, at) =>
    button(sorted(meld.tiles).map(tile), takeBack({ melds: without(pile.melds, meld) }), {
      class: meld.closed ? "meld closed" : "meld",
      "aria-label": t("remove", { name: spellMeld(meld) }),
      "data-key": `${name}-meld-${at}`,
    });
  return [tiles.map(tileButton), pile.melds.map(meldButton)];
}
