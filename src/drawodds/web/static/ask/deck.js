// A pasted deck list, and the named groups that are ticked from its cards.

import { read, write } from "../address.js";
import { button, debounced, div, el, field, input, redraw } from "../dom.js";
import { t } from "../language.js";

const MOST_BYTES = 1024 * 1024;

/** The same encodings as the library reads. */
function decode(bytes) {
  const attempt = (encoding) => {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      return null;
    }
  };
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  const high = bytes.filter((byte) => byte > 0x80).length;
  const paired = bytes.filter(
    (byte, at) => byte > 0x80 && (bytes[at - 1] > 0x80 || bytes[at + 1] > 0x80),
  ).length;
  return (
    attempt("utf-8") ?? (2 * paired > high ? attempt("gb18030") : null) ?? attempt("windows-1252")
  );
}

export function deckInput(onchange, onerror) {
  const changed = debounced(onchange);
  const area = input(
    {
      id: "deck",
      class: "code",
      rows: 7,
      value: read("deck"),
      placeholder: "4 Lightning Bolt\n20 Mountain",
    },
    "textarea",
  );
  const store = () => {
    write({ deck: area.value });
    changed();
  };
  const load = async (file) => {
    if (!file) return;
    if (file.size > MOST_BYTES) return onerror({ message: t("fileTooLarge") });
    area.value = decode(new Uint8Array(await file.arrayBuffer()));
    store();
  };
  const picker = el("input", { type: "file", hidden: true, onchange: () => load(picker.files[0]) });
  area.addEventListener("input", store);
  area.addEventListener("dragleave", () => area.classList.remove("dropping"));
  area.addEventListener("dragover", (event) => {
    event.preventDefault();
    area.classList.add("dropping");
  });
  area.addEventListener("drop", (event) => {
    area.classList.remove("dropping");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    load(event.dataTransfer.files[0]);
  });
  return div(
    "stack tight",
    field(t("deckList"), area),
    div(
      "row",
      button(t("chooseFile"), () => picker.click(), { class: "chip" }),
      picker,
    ),
  );
}

/** The groups in the address, as [name, cards] pairs. A damaged link gives none. */
function storedGroups() {
  try {
    return JSON.parse(read("groups", "[]")).map(([name, cards]) => [
      String(name),
      cards.map(String),
    ]);
  } catch {
    return [];
  }
}

/** The groups that have cards in this deck, as the `tag` argument. */
export function groupsIn(game) {
  const names = new Set(game.cards.map((card) => card.name));
  const groups = storedGroups().map(([name, cards]) => [
    name,
    cards.filter((card) => names.has(card)),
  ]);
  return Object.fromEntries(groups.filter(([name, cards]) => name && cards.length));
}

export function groupEditor(game, onchange) {
  const node = div("stack");
  const groups = storedGroups();
  const copies = new Map();
  for (const card of game.cards) copies.set(card.name, (copies.get(card.name) ?? 0) + card.copies);
  const save = () => {
    write({ groups: groups.length ? JSON.stringify(groups) : null });
    onchange();
  };

  function editor(group, index) {
    const name = input({
      value: group[0],
      class: "code",
      "aria-label": t("groupName"),
      "data-key": `group-${index}`,
    });
    name.addEventListener("input", () => {
      group[0] = name.value.trim().replace(/\s+/g, "_");
      save();
    });
    const tick = ([card, count]) => {
      const onchange = ({ target }) => {
        group[1] = target.checked
          ? [...group[1], card]
          : group[1].filter((other) => other !== card);
        save();
      };
      return el(
        "label",
        {},
        el("input", { type: "checkbox", checked: group[1].includes(card), onchange }),
        `${card} ×${count}`,
      );
    };
    const remove = () => {
      groups.splice(index, 1);
      save();
      draw();
    };
    const removeButton = button("×", remove, {
      "aria-label": t("remove", { name: group[0] }),
      "data-key": `ungroup-${index}`,
    });
    return el(
      "fieldset",
      { class: "stack tight" },
      div("named", name, removeButton),
      div("ticks", [...copies].map(tick)),
    );
  }

  function add() {
    let number = 1;
    while (groups.some(([name]) => name === `group${number}`)) number += 1;
    groups.push([`group${number}`, []]);
    save();
    draw();
    node.querySelector(`[data-key="group-${groups.length - 1}"]`).select();
  }

  const draw = () =>
    redraw(
      node,
      groups.map(editor),
      div("row", button(t("newGroup"), add, { class: "chip", "data-key": "new-group" })),
    );
  draw();
  return node;
}
