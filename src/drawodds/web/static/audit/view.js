// The Audit view: paste a log of real deals, and see whether they look like fair shuffles.

import { OWN_DECK, pastedDeck } from "../ask/store.js";
import { button, debounced, div, el, field, input, quiet, redraw, select } from "../dom.js";
import { t } from "../language.js";
import { outputPanel } from "../output.js";
import { errorBox } from "../parts.js";
import { Latest, request } from "../server.js";
import { showValue, viewState } from "../state.js";
import { auditAnswer, verdict } from "./answer.js";

const DEFAULTS = { logGame: "doudizhu", logDeck: "", log: "", logAsk: "" };

export function auditView({ games, signal }) {
  const state = viewState("audit", DEFAULTS, draw);
  const [output, latest] = [outputPanel(), new Latest(signal)];
  const soon = debounced(answer, 500);
  const labels = { game: t("game"), log: t("log"), ask: t("logAsk") };
  const errors = { game: div("stack"), log: div("stack"), ask: div("stack") };

  const typed = (name, rows, placeholder) => {
    const oninput = ({ target }) => state.set({ [name]: target.value }, { typing: name });
    return input({ id: name, class: "code", wrap: "off", rows, placeholder, oninput }, "textarea");
  };
  const choices = [...games.map(({ name, title }) => [name, title]), [OWN_DECK, t("ownDeck")]];
  const choose = (logGame) =>
    state.set({ logGame, logDeck: logGame === OWN_DECK ? pastedDeck() : null });
  const controls = {
    logGame: select(choices, "", choose, { id: "logGame" }),
    logDeck: typed("logDeck", 5, "24 land\n36 other"),
    log: typed("log", 12, "3456789TJQKA22334 | 3456789TJQKA22556"),
    logAsk: typed("logAsk", 2, "bombs >= 1"),
  };

  const deckField = field(t("logDeck"), controls.logDeck);

  function draw() {
    deckField.hidden = state.get().logGame !== OWN_DECK;
    for (const [name, value] of Object.entries(state.get())) showValue(controls[name], value);
    latest.stop();
    output.working();
    soon();
  }

  function showInstead(message, refusal) {
    const at = refusal && (errors[refusal.argument] ?? errors.log);
    for (const box of Object.values(errors)) redraw(box, box === at && errorBox(refusal));
    output.show(message, el("h2", {}, t("answer")), quiet(message));
  }

  function answer() {
    const { logGame, logDeck, log, logAsk } = state.get();
    if (logGame === OWN_DECK && !logDeck.trim()) return showInstead(t("logNeedsDeck"));
    if (!log.trim()) return showInstead(t("needLog"));
    const ask = logAsk.split("\n").filter((line) => line.trim());
    const game = logGame === OWN_DECK ? `${logDeck}\n` : logGame;
    const options = { game, log, ask: ask.length ? ask : undefined };
    const work = async (signal) => {
      const result = await request("/api/audit", options, signal, labels);
      showInstead("");
      output.show(verdict(result), auditAnswer(result, options));
    };
    latest.run(work, (refusal) => showInstead(t("logRefused"), refusal));
  }

  const form = el(
    "section",
    { class: "panel stack" },
    div(
      "row",
      state.undoButton,
      button(t("clear"), () => state.set({ log: null, logAsk: null })),
    ),
    field(labels.game, controls.logGame),
    deckField,
    errors.game,
    field(labels.log, controls.log),
    errors.log,
    quiet(t("logForms")),
    field(labels.ask, controls.logAsk),
    errors.ask,
  );
  draw();
  return [form, output.nodes];
}
