// A deck list, pasted or from a file, and what was read in it.

import { chip, region, textBox } from "./controls.js";
import { div, el, field, quiet } from "../dom.js";
import { t } from "../language.js";
import { errorBox } from "../parts.js";
import { Latest, request } from "../server.js";
import { copiesByName } from "./subjects.js";

const MOST_BYTES = 1024 * 1024;
export const NOT_TEXT = /[\0-\x08\x0e-\x19]/; // control codes, which every picture and archive has

/** The same encodings as the library reads. */
export function decode(bytes) {
  const attempt = (encoding) => {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      return null;
    }
  };
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  const high = bytes.filter((byte) => byte > 0x80).length;
  const paired = bytes.filter(
    (byte, at) => byte > 0x80 && (bytes[at - 1] > 0x80 || bytes[at + 1] > 0x80),
  ).length;
  return (
    attempt("utf-8") ?? (2 * paired > high ? attempt("gb18030") : null) ?? attempt("windows-1252")
  );
}

/** A gzipped file is unpacked, as far as the limit. */
export async function bytesOf(file, most = MOST_BYTES) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return file.arrayBuffer();
  let size = 0;
  const limited = new TransformStream({
    transform(chunk, stream) {
      stream.enqueue(chunk);
      if ((size += chunk.length) > most) stream.terminate();
    },
  });
  const unpacked = file.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked.pipeThrough(limited)).arrayBuffer();
}

const singles = (game) =>
  [...copiesByName(game)].filter(([, copies]) => copies === 1).map(([name]) => name);

/** Asks which card is the commander or leader, and writes the answer into the list. */
function roleChoice(deck, role, names) {
  const label = role[0].toUpperCase() + role.slice(1);
  const onchange = ({ target }) => deck.set(`${deck.get().trimEnd()}\n${label}: ${target.value}\n`);
  const choices = [["", "…"], ["none", t("There is none")], ...names.map((name) => [name, name])];
  const options = choices.map(([value, text]) => el("option", { value }, text));
  const title = role === "leader" ? t("Which card is the leader?") : t("Which card is the commander?");
  return field(title, el("select", { id: "role", onchange }, options));
}

/** A hidden input, which opens when it is clicked. */
export function fileChooser(load) {
  const onchange = async () => {
    if (picker.files.length) await load(picker.files[0]);
    picker.value = ""; // or choosing the same file again would be no change
  };
  const picker = el("input", { type: "file", hidden: true, onchange });
  return picker;
}

/** Of several nodes around the pointer, the innermost takes the file. */
export function takeDrops(node, load) {
  const takes = (event) => !event.defaultPrevented && event.dataTransfer.types.includes("Files");
  node.addEventListener("dragleave", () => node.classList.remove("dropping"));
  node.addEventListener("dragover", (event) => {
    if (node.classList.toggle("dropping", takes(event))) event.preventDefault();
  });
  node.addEventListener("drop", (event) => {
    node.classList.remove("dropping");
    if (!takes(event)) return;
    event.preventDefault();
    if (event.dataTransfer.files.length) load(event.dataTransfer.files[0]);
  });
}

/**
 * Reads a text file, and shows in `fault` why it cannot. The work stays as it is if the file has no
 * text, or if `check(text, signal)` gets a refusal from the library.
 */
export function fileReader(use, check) {
  const [fault, opening] = [div("stack"), new Latest(new AbortController().signal)];
  const load = async (file) => {
    opening.stop();
    const refuse = (message) => fault.replaceChildren(errorBox({ message }));
    if (file.size > MOST_BYTES) return refuse(t("The file is over the limit of 1 MB."));
    const bytes = await bytesOf(file).catch(() => null);
    if (!bytes) return refuse(t("The file cannot be read."));
    if (bytes.byteLength > MOST_BYTES) return refuse(t("The file is over the limit of 1 MB."));
    const text = decode(new Uint8Array(bytes)).replace(/\r\n?/g, "\n");
    if (!text.trim()) return refuse(t("The file is empty."));
    if (NOT_TEXT.test(text)) return refuse(t("The file is not text."));
    fault.replaceChildren(quiet(t("Working…")));
    const open = async (signal) => {
      await check?.(text, signal);
      fault.replaceChildren();
      if (fault.isConnected) use(text); // or its view has been left
    };
    opening.run(open, ({ message }) => refuse(t("The file was not opened: {cause}", { cause: message })));
  };
  return { load, fault };
}

/** As `fileReader`, for a file that is chosen too. `node` holds the picker, and any fault. */
export function filePicker(use, check) {
  const { load, fault } = fileReader(use, check);
  const picker = fileChooser(load);
  return { load, fault, choose: () => picker.click(), node: el("div", {}, picker, fault) };
}

/** A text box that also takes a file, chosen or dropped. */
export function fileBox(cell, label, attributes, check) {
  const area = textBox(cell, { class: "code", ...attributes }, "textarea");
  const { load, fault: fileFault, choose, node: picker } = filePicker(cell.set, check);
  area.addEventListener("input", () => fileFault.replaceChildren());
  takeDrops(area, load);
  const chooser = chip(t("Choose a file"), choose, `choose-${attributes.id}`);
  return [field(label, area), div("row", chooser), picker];
}

export function deckInput({ store, listed, faultAt }, name = "deck", label = t("Paste a deck list, or drop its file here")) {
  const deck = store.cell(name);
  const summary = () => {
    const game = listed();
    if (!game) return [];
    return [t("{count} cards, {names} different", { count: game.deck, names: copiesByName(game).size }), ...game.notes];
  };
  // An empty box takes a list with a slip too, so that it can be mended there.
  const check = (text, signal) => deck.get().trim() && request("/page/game", { game: `${text}\n` }, signal);
  return div(
    "stack tight",
    fileBox(deck, label, { id: name, rows: 7, placeholder: "4 Lightning Bolt\n20 Mountain" }, check),
    faultAt(name),
    region(
      () => listed()?.unmarked && [listed().unmarked, singles(listed())],
      (unmarked) => unmarked && roleChoice(deck, ...unmarked),
    ),
    region(
      summary,
      (lines) => lines.map((line) => quiet(line)),
      el("div", { id: `${name}-summary`, role: "status" }),
    ),
  );
}
