// "Check by simulation": ever longer runs from one seed, closing in on the exact value.

import { lineChart } from "../chart.js";
import { button, div, el, quiet, redraw, select } from "../dom.js";
import { answerName, intervalText } from "./figures.js";
import { number, percent, t } from "../language.js";
import { commandBox, errorBox, heading, linkButton } from "../parts.js";
import { request } from "../server.js";
import { inAddress } from "./store.js";

const FEWEST_TRIALS = 1000;
const MOST_TRIALS = 2e9;
const LONG_RUN_MILLISECONDS = 8000; // the next run would be twice as long
const PAUSE_MILLISECONDS = 120; // early runs are too quick to watch

const power = (exponent) =>
  `10${[...String(exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("")}`;

/** `linked` has the `seed` and `trials` of a check that a link asks to see again. */
export function simulationCheck(exact, options, { latest, linked, labels }) {
  const [controls, body] = [div("row"), div("stack")];
  const isMean = "mean" in exact.answers[0];
  const format = isMean && !exact.share ? (value) => number(value, 4) : percent;
  const valueOf = (answer) => (isMean ? answer.mean : answer.probability);
  let runs = [];
  let chosen = 0;
  let stopped = false;

  function drawControls(running) {
    const names = exact.answers.map((answer, index) => [String(index), answerName(answer)]);
    const choose = (index) => {
      chosen = Number(index);
      drawRuns();
    };
    redraw(
      controls,
      button(running ? t("Stop") : t("Check by simulation"), running ? stop : () => start(), {
        "data-key": "simulate",
      }),
      names.length > 1 &&
        (running || runs.length > 0) &&
        el("span", {}, select(names, String(chosen), choose, { "aria-label": t("Answer to check") })),
    );
  }

  function comparison([low, high], truth) {
    const interval = intervalText([low, high], format);
    if (truth === null) return interval;
    const values = { interval, exact: format(truth) };
    return low <= truth && truth <= high
      ? t("{interval}; the exact value, {exact}, is inside it.", values)
      : t("{interval}; the exact value, {exact}, is outside it, as in 1 run of 20.", values);
  }

  function drawRuns() {
    const last = runs.at(-1);
    if (!last) return;
    const rangeOf = (run) => run.answers[chosen][isMean ? "mean_interval" : "interval"];
    const points = runs
      .filter(rangeOf)
      .map((run) => [Math.log10(run.dealt), valueOf(run.answers[chosen]), ...rangeOf(run)]);
    const truth = valueOf(exact.answers[chosen]);
    const series = [{ name: t("Estimate"), points }];
    if (truth !== null)
      series.push({ name: t("Exact"), reference: true, points: points.map(([x]) => [x, truth]) });
    const progress = `${t("{count} deals", { count: number(last.dealt) })}. ${stopped ? t("Stopped.") : ""}`;
    redraw(
      body,
      heading(rangeOf(last) ? format(valueOf(last.answers[chosen])) : t("No deal meets the condition."), true),
      rangeOf(last) && el("p", { id: "compared" }, comparison(rangeOf(last), truth)),
      quiet(progress),
      points.length > 0 &&
        lineChart(series, {
          xLabel: t("deals simulated"),
          xText: power,
          asPercent: format === percent,
          fromZero: false,
        }),
      div("row", linkButton(inAddress({ seed: last.seed, trials: last.dealt }))),
      commandBox("simulate", { ...options, trials: last.dealt, seed: last.seed }),
    );
  }

  function stop() {
    latest.stop();
    stopped = true;
    drawControls(false);
    drawRuns();
  }

  function start(seed, most = MOST_TRIALS) {
    [runs, stopped] = [[], false];
    drawControls(true);
    const work = async (signal) => {
      for (
        let trials = FEWEST_TRIALS, took = 0;
        trials <= most && took < LONG_RUN_MILLISECONDS;
        trials *= 2
      ) {
        const began = performance.now();
        runs.push(await request("/api/simulate", { ...options, trials, seed }, signal, labels));
        seed = runs[0].seed;
        took = runs.length > 1 ? performance.now() - began : 0;
        drawRuns();
        await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
        signal.throwIfAborted();
      }
      drawControls(false);
    };
    latest.run(work, (refusal) => {
      drawControls(false);
      body.append(errorBox(refusal));
    });
  }

  if (linked.seed && linked.trials) start(linked.seed, Math.min(linked.trials, MOST_TRIALS));
  else drawControls(false);
  return el("div", { class: "stack", id: "check", "aria-live": "off" }, controls, body);
}
