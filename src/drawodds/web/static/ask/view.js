// The Ask view: any question about a preset or a pasted deck.

import { oddsAnswer } from "./answer.js";
import { simulationCheck } from "./check.js";
import { refresh } from "./controls.js";
import { listKey, readList } from "../facts/kept.js";
import { headline } from "./figures.js";
import { askForm, fieldLabels } from "./form.js";
import { absentNote, showUnsettled } from "./groups.js";
import { addRow } from "../deck/work.js";
import { t } from "../language.js";
import { withSeen } from "./members.js";
import { withLocalNames } from "../names.js";
import { outputPanel } from "../output.js";
import { errorBox } from "../parts.js";
import { planOf, usesRows } from "./plan.js";
import { seatAtFault } from "./players.js";
import { Latest, request } from "../server.js";
import { askStore, SITUATION } from "./store.js";

const TYPING_MILLISECONDS = 300;

/** Such an answer cannot be simulated. */
const usesBest = ({ answers }) => answers.some(({ history }) => history?.decisions.length);

/** The control that caused a refusal, if one did. */
function placeOf(refusal, plan, values, game) {
  const { argument, text } = refusal;
  const seat = seatAtFault(refusal, values, game);
  if (seat) return `player-${seat}`;
  if (argument === "game") return "deck";
  if (["vary", "against", "target"].includes(argument)) return "tune";
  const step = Object.keys(plan?.steps ?? {}).find((name) => text && plan.steps[name] === text);
  if (step) return step;
  if (argument === "then" && !values.then.trim()) return values.turn ? "turn" : "mulligan";
  if (argument === "question") return usesRows(values) ? "rows" : "question";
  if (["tag", ...SITUATION].includes(argument)) return argument;
  return null;
}

export { work } from "./store.js";

export function open({ games, signal }) {
  const [answering, simulating] = [new Latest(signal), new Latest(signal)];
  const output = outputPanel();
  const labels = fieldLabels();
  const store = askStore(() => changed(store.isTyping));
  // The last list that could be read. The controls keep to it during a slip in the text.
  let list = { key: null, game: null };
  let plan, timer;
  let refused = {};

  const preset = () => games.find(({ name }) => name === store.get().game);
  const game = () => preset() ?? list.game;
  const source = () => preset()?.name ?? `${store.get().deck}\n`;
  const listed = () => (list.key === listKey(source()) ? list.game : null);
  const faults = () => ({ ...plan?.faults, ...refused });
  const onsubmit = (event) => {
    event.preventDefault();
    changed(false);
    output.nodes[0].scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  const forFacts = { sources: () => [source()], draw: () => changed(false), leaving: signal };
  const form = askForm({ store, preset, game, listed, plan: () => plan, faults, ...forFacts }, games, onsubmit);

  function drawForm() {
    plan = game() && planOf(store.get(), game(), source());
    refresh(form);
  }

  function changed(isTyped) {
    answering.stop();
    simulating.stop();
    clearTimeout(timer);
    refused = {};
    drawForm();
    output.working();
    timer = setTimeout(() => answering.run(answer, showRefusal), isTyped ? TYPING_MILLISECONDS : 0);
  }

  function showRefusal(refusal) {
    const place = placeOf(refusal, plan, store.get(), game());
    if (place) refused = { [place]: refusal };
    drawForm();
    output.showInstead(refusal.message, place ? undefined : errorBox(refusal));
  }

  async function answer(signal) {
    if (!preset() && !store.get().deck.trim()) return output.showInstead(t("Paste a deck list to begin."));
    if (!preset() && !listed()) {
      list = await readList(source(), signal);
      drawForm();
    }
    if (game().isList) store.upgrade({ groups: withSeen(store.get().groups, [game()]) });
    signal.throwIfAborted();
    const { options, groups, withTurn } = plan;
    const [fault] = Object.values(plan.faults);
    if (plan.waiting.length) return showUnsettled(output, plan.waiting[0]);
    if (fault) return output.showInstead(fault.message);
    if (!options.question) return output.showInstead(t("Pick an example, build a question, or type one."));

    const { seed, trials } = store.get();
    const seeded = { ...options, seed: seed || undefined };
    const result = await request("/api/odds", seeded, signal, labels);
    if (preset()) result.setup.rows = result.setup.rows.map((row) => row.map(withLocalNames));
    const isAlone = Object.keys(result.setup.seats).length === 1; // so the seat goes without saying
    result.answers = result.answers.map((each) =>
      withTurn(isAlone ? { ...each, seat: null } : each),
    );
    output.show(
      headline(result),
      oddsAnswer(result, options, groups.map(absentNote).filter(Boolean), () => addRow(options, groups, game())),
      result.method === "exact" &&
        !usesBest(result) &&
        simulationCheck(result, options, { latest: simulating, linked: { seed, trials }, labels }),
    );
  }

  changed(false);
  return [form, ...output.nodes];
}
