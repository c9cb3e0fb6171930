// @ts-check
// A file of card facts, cut down to the lists' cards so that it fits in a request. The library
// reads what is left.

import { bytesOf, decode, NOT_TEXT } from "../ask/deck.js";
import { t } from "../language.js";
import { Refusal } from "../server.js";
import { cardKey } from "./kept.js";
import { FIELDS } from "./scryfall.js";

const MEGABYTE = 1 << 20;
const MOST_BYTES = 400 * MEGABYTE; // a browser's longest text is not much more
const MOST_KEPT_BYTES = MEGABYTE / 2;
const OTHER_NAMES = ["name", "faceName", "flavor_name", "printed_name"];
// A whole file also has tokens and jokes to tell apart, and may be MTGJSON's.
const READ = [
  ...[...FIELDS, ...OTHER_NAMES, "set_type", "promo_types", "side", "type", "types", "supertypes"],
  ...["text", "manaCost", "manaValue", "convertedManaCost", "producedMana", "isFunny"],
  "foreignData",
];

/** @param {string} error */
const refusal = (error) => new Refusal({ error });

/** @type {(card: any) => string[]} */
const namesOf = (card) =>
  [card, ...(card.card_faces ?? []), ...(card.foreignData ?? [])].flatMap((part) =>
    OTHER_NAMES.flatMap((key) => part[key] ?? []),
  );

/** @param {string} text JSON, or a card on each line */
function parsed(text) {
  if (!/^\s*\{.*\}\s*\n\s*\{/.test(text.slice(0, MEGABYTE))) return JSON.parse(text);
  return text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
}

/** @type {(text: string, names: string[]) => string} */
function cutDown(text, names) {
  const keys = new Set(names.map(cardKey));
  const isWanted = (/** @type {any} */ card) => namesOf(card).some((n) => keys.has(cardKey(n)));
  const whole = parsed(text);
  const cards = whole.data ?? (whole.name ? [whole] : whole);
  const isList = Array.isArray(cards);
  const parts = isList
    ? cards.filter(isWanted).map((card) => JSON.stringify(card, READ))
    : Object.entries(cards)
        .filter(([, faces]) => faces.some(isWanted))
        .map(([name, faces]) => `${JSON.stringify(name)}:${JSON.stringify(faces, READ)}`);
  if (!parts.length) return "";
  return isList ? `[${[...new Set(parts)]}]` : `{"data":{${parts}}}`;
}

/** @type {(file: File, names: string[]) => Promise<string>} Empty if it has none of the cards. */
export async function factsIn(file, names) {
  const tooLarge = (/** @type {number} */ most) =>
    refusal(t("it is over the limit of {number} MB", { number: most / MEGABYTE }));
  const foreign = refusal(t("it is neither a CSV nor whole JSON from Scryfall or MTGJSON"));
  if (file.size > MOST_BYTES) throw tooLarge(MOST_BYTES);
  const bytes = new Uint8Array(await bytesOf(file, MOST_BYTES).catch(() => []));
  if (bytes.length > MOST_BYTES) throw tooLarge(MOST_BYTES);
  if (!/^\s*[[{]/.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    const text = decode(bytes.subarray(0, MOST_KEPT_BYTES)) ?? "";
    if (!text.trim() || NOT_TEXT.test(text)) throw foreign;
    if (bytes.length > MOST_KEPT_BYTES) throw tooLarge(MOST_KEPT_BYTES);
    return text;
  }
  try {
    return cutDown(new TextDecoder().decode(bytes), names);
  } catch {
    throw foreign;
  }
}
