// @ts-check
// The Audit view: paste a log of real deals, and see whether they look like fair shuffles.

import { menu, refresh, region, section, textBox } from "../ask/controls.js";
import { deckInput, fileBox } from "../ask/deck.js";
import { faultBox } from "../ask/form.js";
import { groupEditor, newCardTicks, showUnsettled } from "../ask/groups.js";
import {
  landsNameIn,
  meansLands,
  placed,
  tagsFor,
  unsettled,
  withLands,
  withSeen,
} from "../ask/members.js";
import { linesOf } from "../ask/plan.js";
import { OWN_DECK, OWN_LIST, storeOf } from "../ask/store.js";
import { checkedGroups, labelsIn } from "../ask/subjects.js";
import { button, debounced, div, el, field, quiet } from "../dom.js";
import { factsControls, lookUpLabel } from "../facts/controls.js";
import { factsFor, listKey, readList } from "../facts/kept.js";
import { t } from "../language.js";
import { localQuestion } from "../names.js";
import { outputPanel } from "../output.js";
import { Latest, request } from "../server.js";
import { Work } from "../work.js";
import { auditAnswer, verdict } from "./answer.js";

const PAUSE_MILLISECONDS = 500;

export const work = new Work("audit", {
  blank: { logGame: "doudizhu", log: "", logAsk: "", ...OWN_LIST },
  always: ["logGame"],
  shared: Object.keys(OWN_LIST),
  linkNames: ["logGame", "log", "logAsk", "logDeck", "logGroups"],
  toLink: ({ deck, deckGroups, ...state }) =>
    state.logGame === OWN_DECK ? { ...state, logDeck: deck, logGroups: deckGroups } : state,
  fromLink: ({ logDeck = "", logGroups = "", ...linked }, { deck, deckGroups }) =>
    linked.logGame === OWN_DECK
      ? { ...linked, deck: logDeck, deckGroups: logGroups }
      : { ...linked, deck, deckGroups },
});

/** @param {{ games: any[], signal: AbortSignal }} frame */
export function open({ games, signal: leaving }) {
  const names = ["logGame", "log", "logAsk", "deck", "groups"];
  const store = storeOf(work.show(draw), names, (name) =>
    name === "groups" ? "deckGroups" : name,
  );
  const [output, latest] = [outputPanel(), new Latest(leaving)];
  const soon = debounced(() => latest.run(answer, showRefusal), PAUSE_MILLISECONDS);
  const labels = {
    game: t("Game"),
    log: t("Log of deals"),
    ask: t("Own questions, in place of the usual tests"),
    tag: t("Groups of cards"),
    cards: lookUpLabel(),
  };
  /** @type {{ key: string, game: any }} The last game that could be read. */
  let known = { key: "", game: null };
  /** @type {Record<string, object>} */
  let refused = {};

  const isOwn = () => store.get().logGame === OWN_DECK;
  const source = () => (isOwn() ? `${store.get().deck}\n` : store.get().logGame);
  const listed = () => (known.key === listKey(source()) ? known.game : null);
  /** @type {() => any[]} */
  const groups = () => (isOwn() && known.game ? checkedGroups(store.get().groups, known.game) : []);
  const lists = () => (isOwn() && known.game?.isList ? [known.game] : []);
  /** The usual tests of a list count its lands and every group. */
  function counted() {
    const all = lists().length ? placed(withLands(store.get().groups), lists()) : groups();
    /** @type {(group: any) => string} */
    const nameOf = ({ isLands, tag }) => (isLands ? (landsNameIn(known.game) ?? "land") : tag);
    const usual = all.filter((group) => group.cards.length || group.unplaced.length).map(nameOf);
    const text = store.get().logAsk.trim() || usual.join("\n");
    const games = known.game ? [known.game] : [];
    return { waiting: unsettled(all, games, text), ...tagsFor(all, games, text) };
  }
  const faults = () => ({
    ...Object.fromEntries(
      groups().map(({ fault }, at) => [`group${at}`, fault && { message: fault }]),
    ),
    ...refused,
  });
  const faultAt = (/** @type {string} */ place) => faultBox(faults, place);

  function draw() {
    latest.stop();
    refused = {};
    refresh(form);
    output.working();
    soon();
  }

  /** @param {any} refusal */
  function showRefusal(refusal) {
    const { argument, message, line } = refusal;
    const place = { game: "deck", ask: "ask", tag: "tag" }[String(argument)] ?? "log";
    const text = place === "log" && !refusal.text && store.get().log.split("\n")[line - 1];
    refused = { [isOwn() || place !== "deck" ? place : "log"]: text ? { message, text } : refusal };
    refresh(form);
    if (place === "log" && line) scrollToLine(line);
    output.showInstead(t("The log was not tested. See the message at its field."));
  }

  /** @param {number} line from 1 */
  function scrollToLine(line) {
    logBox.scrollTop = (logBox.scrollHeight * (line - 2)) / store.get().log.split("\n").length;
  }

  /** @param {AbortSignal} signal */
  async function readGame(signal) {
    known = await readList(source(), signal);
    refresh(form);
  }

  /** @param {AbortSignal} signal */
  async function answer(signal) {
    const { deck, log, logAsk } = store.get();
    if (isOwn() && !deck.trim()) return output.showInstead(t("Paste the deck list first."));
    if (!listed()) await readGame(signal);
    if (lists().length) store.upgrade({ groups: withSeen(store.get().groups, lists()) });
    signal.throwIfAborted();
    const { waiting, tag, gone } = counted();
    if (waiting.length) return showUnsettled(output, waiting[0]);
    const fault = groups().find((group) => group.fault)?.fault;
    if (fault || !log.trim()) return output.showInstead(fault ?? t("Paste a log to begin."));
    const options = {
      game: source(),
      log,
      ask: logAsk.trim() ? linesOf(logAsk) : undefined,
      tag,
      gone,
      cards: factsFor([known.game], gone),
    };
    const result = await request("/api/audit", options, signal, labels);
    const labelOf = labelsIn(known.game, groups());
    const tests = { labelOf, areNamed: isOwn() || Boolean(options.ask) };
    output.show(verdict(result, tests), auditAnswer(result, options, tests));
  }

  const logInput = fileBox(store.cell("log"), labels.log, { id: "log", wrap: "off", rows: 12 });
  const logBox = logInput[0].querySelector("textarea");
  const placeholder = localQuestion("bombs >= 1", games[0]);
  const askBox = { id: "logAsk", class: "code", wrap: "off", rows: 2, placeholder };
  const choices = () => [
    ...games.map(({ name, title }) => [name, title]),
    [OWN_DECK, t("My own deck list")],
  ];
  const list = {
    store,
    groups,
    faultAt,
    draw,
    leaving,
    games: () => (isOwn() && known.game ? [known.game] : []),
    sources: () => [source()],
    waiting: () => counted().waiting,
  };
  const listControls = () => [
    deckInput({ store, listed, faultAt }),
    factsControls(list),
    newCardTicks(list),
    section(labels.tag, () => groups().some(({ name }) => !meansLands(name)), groupEditor(list)),
  ];
  const example = (/** @type {string} */ sample) =>
    sample && quiet(t("Write a hand like this:"), " ", el("code", { id: "sample" }, sample));
  const form = el(
    "section",
    { class: "panel stack" },
    div(
      "row",
      store.undoButton,
      button(t("Clear"), () => store.set({ log: "", logAsk: "" })),
    ),
    field(labels.game, menu(store.cell("logGame"), choices, { id: "logGame" })),
    region(isOwn, (/** @type {boolean} */ own) => own && listControls(), div("stack")),
    div("stack tight", logInput),
    faultAt("log"),
    region(() => listed()?.sample, example),
    quiet(
      t(
        "A deal on each line, with | between hands. A spreadsheet, PBN, LIN, a PokerStars history or a riichi log will do too.",
      ),
    ),
    field(labels.ask, textBox(store.cell("logAsk"), askBox, "textarea")),
    faultAt("ask"),
  );
  draw();
  return [form, output.nodes];
}
