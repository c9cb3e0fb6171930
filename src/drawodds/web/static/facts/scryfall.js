// @ts-check
// Looking cards up on Scryfall, as importers/facts/scryfall.py does for the command.
// The browser asks, since the static site has no server, and its Python no network.

import { t } from "../language.js";
import { inBrowser } from "../saved.js";
import { Refusal } from "../server.js";
import { cardKey, frontOf, keepCards, notKept, SCRYFALL } from "./kept.js";

const ADDRESS = `https://${SCRYFALL}/cards/collection`;
const BATCH = 75;
const [PAUSE, LOCKOUT, TIMEOUT] = [500, 30_000, 20_000]; // milliseconds
const TOO_MANY_REQUESTS = 429;
const NOT_BEFORE = "scryfallNotBefore"; // other tabs keep to it too
export const FIELDS = [
  ...["object", "name", "layout", "type_line", "oracle_text"],
  ...["mana_cost", "cmc", "produced_mana", "card_faces"],
];

let notBefore = 0;

/** @param {number} milliseconds */
function holdOff(milliseconds) {
  notBefore = Date.now() + milliseconds;
  inBrowser.save(NOT_BEFORE, notBefore);
}

/** @param {string} cause */
const failed = (cause) =>
  new Refusal({
    error: t("The cards were not looked up, as {cause}. Try again later, or tick the lands.", {
      cause,
    }),
  });

/** @param {number} milliseconds */
const tooSoon = (milliseconds) =>
  new Refusal({
    error: t("Scryfall has had too many requests. Try again in {seconds} seconds.", {
      seconds: Math.ceil(milliseconds / 1000),
    }),
  });

/** @type {(names: string[], signal: AbortSignal) => Promise<any[]>} */
async function post(names, signal) {
  const wait = Math.max(notBefore, inBrowser.load(NOT_BEFORE) ?? 0) - Date.now();
  if (wait > PAUSE && wait <= LOCKOUT) throw tooSoon(wait); // any longer, and the clock was set back
  await new Promise((resume) => setTimeout(resume, Math.min(Math.max(wait, 0), PAUSE)));
  holdOff(PAUSE);
  const response = await fetch(ADDRESS, {
    method: "POST",
    headers: { accept: "application/json", "content-type": "application/json" },
    body: JSON.stringify({ identifiers: names.map((name) => ({ name })) }),
    referrerPolicy: "no-referrer",
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT)]),
  }).catch(() => null);
  if (!response) throw failed(t("Scryfall cannot be reached"));
  const { ok, status } = response;
  holdOff(status === TOO_MANY_REQUESTS ? LOCKOUT : PAUSE);
  if (status === TOO_MANY_REQUESTS) throw tooSoon(LOCKOUT);
  if (!ok) throw failed(t("Scryfall answered with status {status}", { status }));
  const cards = (await response.json().catch(() => null))?.data;
  if (!Array.isArray(cards) || cards.some((card) => card?.object !== "card" || !card.name))
    throw failed(t("Scryfall's answer is not a list of cards"));
  return JSON.parse(JSON.stringify(cards, FIELDS));
}

/** @type {(names: string[], signal: AbortSignal) => Promise<void>} Sends only those not kept. */
export async function lookUp(names, signal) {
  const fronts = [...new Set(notKept(names).map(frontOf))].filter(Boolean);
  if (!fronts.length) keepCards([]);
  for (let start = 0; start < fronts.length; start += BATCH) {
    const batch = fronts.slice(start, start + BATCH);
    const cards = await post(batch, signal);
    // An answer skips the names that it lacks, so cards are matched by name, not by place.
    /** @type {[string, object][]} */
    const faces = cards.flatMap((card) =>
      card.name.split("/").map((/** @type {string} */ face) => [cardKey(face), card]),
    );
    const asked = batch.map(cardKey);
    keepCards(faces.filter(([key]) => asked.includes(key)));
  }
}
