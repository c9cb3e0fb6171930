// The Dou Dizhu view: a card counter, drawn from one state.

import { debounced, el, redraw } from "../dom.js";
import { outputPanel } from "../output.js";
import { Latest } from "../server.js";
import { viewState } from "../state.js";
import { answer, failure, question } from "./answer.js";
import { chances } from "./chances.js";
import { EMPTY, obstacle, readPosition } from "./position.js";
import { table } from "./table.js";

// A play is several quick clicks, and only the position after the last needs an answer.
const PAUSE_MILLISECONDS = 120;

export function doudizhuView({ signal }) {
  const state = viewState("doudizhu", EMPTY, draw);
  const form = el("section", { class: "panel stack counter" });
  const output = outputPanel();
  const latest = new Latest(signal);
  const askSoon = debounced(ask, PAUSE_MILLISECONDS);

  function draw() {
    const position = readPosition(state.get());
    const needed = obstacle(position);
    latest.stop();
    redraw(form, table(position, state));
    if (needed) return output.show(...question(position, needed, state.set));
    output.working();
    askSoon();
  }

  function ask() {
    const position = readPosition(state.get());
    if (obstacle(position)) return;
    latest.run(
      async (signal) => output.show(...answer(position, await chances(position, signal))),
      (refusal) => output.show(...failure(refusal, draw)),
    );
  }

  state.undoButton.dataset.key = "undo";
  draw();
  return [form, output.nodes];
}
