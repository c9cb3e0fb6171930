// Named groups, which are ticked from the deck's cards.

import { chip, region, removeButton, textBox, tickBox } from "./controls.js";
import { div, el, quiet } from "../dom.js";
import { t } from "../language.js";
import { copiesByName, readyMade } from "./subjects.js";

export const absentNote = ({ name, absent }) =>
  absent.length > 0 && t("Ticked for “{name}”, but not in the list: {cards}", { name, cards: absent.join(", ") });

export function groupEditor({ store, game, plan, faultAt }) {
  function editor(index, copies) {
    const [name, cards] = ["name", "cards"].map((part) => store.cell("groups", index, part));
    const tick = ([card, count]) =>
      tickBox(`${card} ×${count}`, {
        get: () => cards.get().includes(card),
        set: (on) => cards.set(on ? [...cards.get(), card] : cards.get().filter((c) => c !== card)),
      });
    const remove = () => store.set({ groups: store.get().groups.toSpliced(index, 1) });
    const notes = () => {
      const group = plan()?.groups[index];
      if (!group || group.fault) return [];
      const inDeck = copies.filter(([card]) => group.cards.includes(card));
      return [
        t("Cards in this group: {count}", { count: inDeck.reduce((sum, [, n]) => sum + n, 0) }),
        group.tag !== group.name && t("In a typed question, write {tag}.", group),
        group.replaces && t("This takes the place of the ready-made group of the same name."),
        absentNote(group),
      ].filter(Boolean);
    };
    return el(
      "fieldset",
      { class: "stack tight" },
      div(
        "named",
        textBox(name, { "aria-label": t("Name of the group"), "data-key": `group-${index}` }),
        removeButton(name.get, remove, `ungroup-${index}`),
      ),
      faultAt(`group${index}`),
      region(notes, (lines) => lines.map((line) => quiet(line))),
      div("ticks", copies.map(tick)),
    );
  }

  function add() {
    const { groups, rows = [], mulligan, opening } = store.get();
    // A row may still count a group that was removed, and must not pass to the new one.
    const isTaken = (id) =>
      groups.some((group) => group.id === id || group.name === `group${id}`) ||
      [...rows, mulligan, opening].some((rule) => rule?.subject === `group:${id}`);
    let id = 1;
    while (isTaken(id)) id += 1;
    store.set({ groups: [...groups, { name: `group${id}`, cards: [], id }] });
    editors.querySelector(`[data-key="group-${groups.length}"]`).select();
  }

  const editors = region(
    () => [store.get().groups.length, game() && [...copiesByName(game())]],
    ([length, copies]) => [
      Array.from({ length }, (_, index) => editor(index, copies ?? [])),
      copies && div("row", chip(t("New group"), add, "new-group")),
    ],
  );
  return [
    region(
      () => (plan() ? readyMade(game(), plan().groups).map(({ label }) => label) : []),
      (names) =>
        names.length > 0 && quiet(t("Ready-made groups: {names}", { names: names.join(t(", ")) })),
    ),
    editors,
    faultAt("tag"),
  ];
}
