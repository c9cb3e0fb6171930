// @ts-check
// Named groups, which are ticked from the cards of one list or two.

import { button, div, el, quiet } from "../dom.js";
import { t } from "../language.js";
import { chip, region, removeButton, textBox, tickBox } from "./controls.js";
import { havingSeen, landGroup, namesIn, newId, ticked, withLands } from "./members.js";
import { copiesByName, readyMade } from "./subjects.js";

/** @typedef {import("./members.js").Group} Group */
/** @typedef {import("./members.js").Placed} Placed */

/** @param {Placed} group */
export const absentNote = ({ name, absent }) =>
  absent.length > 0 &&
  t("Ticked for “{name}”, but not in the list: {cards}", { name, cards: absent.join(", ") });

/** @param {Placed} group */
const unsettledNote = ({ name, isLands }) =>
  isLands ? t("Which cards are lands?") : t("Which new cards belong in “{name}”?", { name });

/** @type {(output: any, group: Placed) => void} On a phone, the ticks are far from the answer. */
export function showUnsettled(output, group) {
  const reveal = () => document.getElementById("new-cards")?.scrollIntoView({ block: "start" });
  const actions = chip(t("Show the cards"), reveal, "show-new");
  const why = quiet(t("There is no answer until you have ticked them, and pressed “Done”."));
  output.show({ text: unsettledNote(group), actions }, el("h2", {}, unsettledNote(group)), why);
}

/** @type {(game: any, cards: string[]) => number} */
export const copiesIn = (game, cards) =>
  cards.reduce((sum, card) => sum + (copiesByName(game).get(card) ?? 0), 0);

/** @type {(card: string, games: any[]) => string} */
const withCopies = (card, games) =>
  `${card} ×${[...new Set(games.map((game) => copiesIn(game, [card])))].join(" → ")}`;

/**
 * Asks about the cards that are new to a group. Nothing is answered until the user is done.
 * @param {{ store: any, games: () => any[], waiting: () => Placed[] }} view
 */
export function newCardTicks({ store, games, waiting }) {
  /** @type {(shown: { id: number, isLands: boolean, title: string, cards: string[] }) => Element} */
  function box({ id, isLands, title, cards }) {
    /** @type {() => Group[]} */
    const groups = () => (isLands ? withLands(store.get().groups) : store.get().groups);
    /** @type {(all: Group[]) => Group | undefined} */
    const among = (all) => (isLands ? landGroup(all) : all.find((group) => group.id === id));
    /** @param {(group: Group) => Group} changed */
    function change(changed) {
      const all = groups();
      store.set({ groups: all.map((group) => (group === among(all) ? changed(group) : group)) });
    }
    const tick = (/** @type {string} */ card) =>
      tickBox(card, {
        get: () => among(groups())?.cards.includes(card),
        set: (/** @type {boolean} */ isIn) => change((group) => ticked(group, card, isIn)),
      });
    const done = () => change((group) => havingSeen(group, cards, games()));
    return el(
      "fieldset",
      { class: "stack tight asking" },
      el("legend", {}, title),
      div("ticks", cards.map(tick)),
      div("row", button(t("Done"), done, { class: "primary", "data-key": `done-${id}` })),
    );
  }

  const shown = (/** @type {Placed} */ group) => ({
    id: group.isLands ? -1 : group.id,
    isLands: group.isLands,
    title: unsettledNote(group),
    cards: group.unplaced,
  });
  return region(
    () => waiting().map(shown),
    (/** @type {any[]} */ all) => all.map(box),
    el("div", { class: "stack tight", id: "new-cards" }),
  );
}

/**
 * @param {object} view
 * @param {any} view.store
 * @param {() => any[]} view.games
 * @param {() => any[]} view.groups the saved ones, checked against the games
 * @param {(place: string) => Element} view.faultAt
 */
export function groupEditor({ store, games, groups, faultAt }) {
  /** @type {(index: number, labels: [string, string][]) => Element} */
  function editor(index, labels) {
    const [group, name] = [store.cell("groups", index), store.cell("groups", index, "name")];
    const tick = (/** @type {[string, string]} */ [card, label]) =>
      tickBox(label, {
        get: () => group.get().cards.includes(card) || groups()[index]?.cards.includes(card),
        set: (/** @type {boolean} */ isIn) =>
          group.set(ticked(seeing(group.get(), [card]), card, isIn)),
      });
    const remove = () => store.set({ groups: store.get().groups.toSpliced(index, 1) });
    const notes = () => {
      const checked = groups()[index];
      if (!checked || checked.fault) return [];
      const count = games().map((game) => copiesIn(game, checked.cards));
      return [
        t("Cards in this group: {count}", { count: count.join(" → ") }),
        checked.tag !== checked.name && t("In a typed question, write {tag}.", checked),
        checked.replaces && t("This takes the place of the ready-made group of the same name."),
        absentNote(checked),
      ].filter(Boolean);
    };
    return el(
      "fieldset",
      { class: "stack tight group" },
      div(
        "named",
        textBox(name, { "aria-label": t("Name of the group"), "data-key": `group-${index}` }),
        removeButton(name.get, remove, `ungroup-${index}`),
      ),
      faultAt(`group${index}`),
      region(notes, (/** @type {string[]} */ lines) => lines.map((line) => quiet(line))),
      div("ticks", labels.map(tick)),
    );
  }

  /** @type {(group: Group, cards: string[]) => Group} A preset's cards never change. */
  const seeing = (group, cards) => (games()[0].isList ? havingSeen(group, cards, games()) : group);

  function add() {
    /** @type {Group[]} */
    const saved = store.get().groups;
    let number = 1;
    while (saved.some(({ name }) => name === `group${number}`)) number += 1;
    const group = { name: `group${number}`, cards: [], id: newId(saved) };
    store.set({ groups: [...saved, seeing(group, namesIn(games()))] });
    editors.querySelector(`[data-key="group-${saved.length}"]`).select();
  }

  const editors = region(
    () => [
      store.get().groups.length,
      namesIn(games()).map((card) => [card, withCopies(card, games())]),
    ],
    (/** @type {[number, [string, string][]]} */ [length, labels]) => [
      Array.from({ length }, (_, index) => editor(index, labels)),
      labels.length > 0 && div("row", chip(t("New group"), add, "new-group")),
    ],
  );
  return [
    region(
      () => (games().length ? readyMade(games()[0], groups()).map(({ label }) => label) : []),
      (/** @type {string[]} */ names) =>
        names.length > 0 && quiet(t("Ready-made groups: {names}", { names: names.join(t(", ")) })),
    ),
    editors,
    faultAt("tag"),
  ];
}
