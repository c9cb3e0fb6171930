// The Mahjong view: enter or deal a hand, see the best discard, and play on.

import { read, write } from "../address.js";
import { advice } from "./advice.js";
import { button, debounced, div, el, field, input, quiet, redraw, select, tabs } from "../dom.js";
import { t } from "../language.js";
import { errorBox, remaining, shuffled, without } from "../parts.js";
import { Latest, request } from "../server.js";
import { tile } from "./tiles.js";

const GOALS = ["any", "standard", "seven-pairs", "thirteen-orphans", "ready"];
const FULL_HAND = 14;
const FIRST_HAND = "222567m34p33667s1z";
const DEFAULT_DRAWS = "18";

const spell = (tiles) =>
  [..."mpsz"]
    .map((suit) => [
      tiles
        .filter((name) => name[1] === suit)
        .map((name) => name[0])
        .sort()
        .join(""),
      suit,
    ])
    .map(([numbers, suit]) => numbers && numbers + suit)
    .join("");

export function mahjongView({ games, signal }) {
  const game = games.find(({ name }) => name === "mahjong");
  const latest = new Latest(signal);
  const [table, inputError] = [div("stack"), div("stack")];
  const output = el("section", { class: "panel stack", id: "output", "aria-live": "polite" });
  const soon = debounced(readTyped);
  let tiles = { hand: [], melds: [], out: [] };
  let target = "hand";
  let drawn = null;

  if (read("hand", null) === null) write({ hand: FIRST_HAND });

  const typed = (name, attributes) => {
    const oninput = ({ target: box }) => {
      write({ [name]: box.value });
      soon();
    };
    return input({ id: name, value: read(name), oninput, ...attributes });
  };
  const boxes = {
    hand: typed("hand", { class: "code" }),
    out: typed("out", { class: "code", placeholder: "19m 東東" }),
  };
  const wall = () => remaining(game, [...tiles.hand, ...tiles.melds.flat(), ...tiles.out]);
  const size = () => tiles.hand.length + 3 * tiles.melds.length;

  function readTyped() {
    const work = async (signal) => {
      const parse = (name) =>
        request("/page/cards", { game: game.name, cards: read(name) }, signal);
      const [hand, out] = await Promise.all([parse("hand"), parse("out")]);
      tiles = { hand: hand.cards, melds: hand.melds, out: [...out.cards, ...out.melds.flat()] };
      drawn = null;
      show({ clicked: false });
    };
    latest.run(work, refused);
  }

  function refused(refusal) {
    output.removeAttribute("aria-busy");
    redraw(inputError, errorBox(refusal));
    redraw(output, el("h2", {}, t("bestPlay")));
  }

  function change(changes, { step = false, justDrawn = null } = {}) {
    [tiles, drawn] = [{ ...tiles, ...changes }, justDrawn];
    boxes.hand.value = [spell(tiles.hand), ...tiles.melds.map((meld) => `[${spell(meld)}]`)].join(
      " ",
    );
    boxes.out.value = spell(tiles.out);
    write({ hand: boxes.hand.value, out: boxes.out.value || null }, { step });
    show({ clicked: !step });
  }

  /** Discard, if there is a tile to discard, and draw from what is really left. */
  function playOn(discard) {
    const [next] = shuffled(wall());
    if (!next || (discard && !tiles.hand.includes(discard))) return;
    const out = discard ? [...tiles.out, discard] : tiles.out;
    change({ hand: [...without(tiles.hand, discard), next], out }, { step: true, justDrawn: next });
  }

  function show({ clicked }) {
    drawTable();
    redraw(inputError);
    latest.stop();
    // A short hand that is typed has melds left unwritten. One that is clicked is not finished.
    if (tiles.hand.length % 3 === 0 || (clicked && size() < FULL_HAND - 1) || !wall().length) {
      output.removeAttribute("aria-busy");
      return redraw(
        output,
        el("h2", {}, t("bestPlay")),
        quiet(wall().length ? t("needTiles", { count: size() }) : t("cannotWin")),
      );
    }
    const options = { game: game.name, hand: read("hand"), seen: read("out").trim() || undefined };
    Object.assign(options, { goal: read("goal") || undefined, draws: read("draws") || undefined });
    const actions = {
      onDiscard: playOn,
      onDraw: () => tiles.hand.length % 3 === 1 && playOn(null),
    };
    output.setAttribute("aria-busy", "true");
    const work = async (signal) => {
      const floor = await request("/api/play", { ...options, exact: true }, signal);
      const pending = floor.play === "direct";
      output.removeAttribute("aria-busy");
      redraw(output, advice(floor, { ...options, exact: true }, { ...actions, pending }));
      if (pending)
        redraw(output, advice(await request("/api/play", options, signal), options, actions));
    };
    latest.run(work, refused);
  }

  function pileBox(name, title, melds = []) {
    const order = game.cards.map((card) => card.name);
    const sorted = tiles[name].toSorted((a, b) => order.indexOf(a) - order.indexOf(b));
    const takeBack = (kind, index) =>
      button(tile(kind), () => change({ [name]: without(sorted, kind) }), {
        class:
          name === "hand" && index === sorted.lastIndexOf(drawn)
            ? "tile-button drawn"
            : "tile-button",
        "aria-label": t("remove", { name: kind }),
        "data-key": `${name}-${index}`,
      });
    const shown = [...sorted.map(takeBack), ...melds.flat().map((kind) => div("meld", tile(kind)))];
    const box = el(
      "div",
      { class: "held hand", id: `${name}-tiles` },
      shown.length ? shown : quiet(t("clickTiles")),
    );
    return div("stack tight", el("h3", {}, `${title} (${shown.length})`), box);
  }

  function drawTable() {
    const left = wall();
    const hasRoom = () => target !== "hand" || size() < FULL_HAND;
    const pick = ({ name }) =>
      button(tile(name), () => hasRoom() && change({ [target]: [...tiles[target], name] }), {
        class: "tile-button",
        disabled: !left.includes(name),
        "aria-disabled": String(!hasRoom()),
        "aria-label": t("add", { name }),
        "data-key": `tile-${name}`,
      });
    const choose = (name) => {
      target = name;
      drawTable();
    };
    redraw(
      table,
      pileBox("hand", t("hand"), tiles.melds),
      tiles.out.length > 0 && pileBox("out", t("seenTiles")),
      div(
        "stack tight",
        el("h3", {}, t("addTileTo")),
        tabs(
          [
            ["hand", t("hand")],
            ["out", t("seenTiles")],
          ],
          target,
          choose,
        ),
      ),
      div("palette", game.cards.map(pick)),
    );
  }

  const pickGoal = (goal) => {
    write({ goal });
    readTyped();
  };
  const reset = (hand) => change({ hand, melds: [], out: [] }, { step: true });
  const form = el(
    "section",
    { class: "panel stack" },
    div("pair typed", field(t("hand"), boxes.hand), field(t("seenTiles"), boxes.out)),
    inputError,
    table,
    div(
      "pair",
      field(
        t("goal"),
        select(
          GOALS.map((goal) => [goal, t(`goal.${goal}`)]),
          read("goal"),
          pickGoal,
          { id: "goal" },
        ),
      ),
      field(
        t("draws"),
        typed("draws", { type: "number", min: 1, max: 123, placeholder: DEFAULT_DRAWS }),
      ),
    ),
    div(
      "row",
      button(t("random"), () => reset(shuffled(remaining(game, [])).slice(0, FULL_HAND)), {
        class: "primary",
      }),
      button(t("clear"), () => reset([])),
    ),
  );
  drawTable();
  readTyped();
  return [form, output];
}
