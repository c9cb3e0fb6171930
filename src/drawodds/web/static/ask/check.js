// "Check by simulation": ever longer runs from one seed, closing in on the exact value.

import { answerName, intervalText } from "./answer.js";
import { lineChart } from "../chart.js";
import { button, div, el, quiet, redraw, select } from "../dom.js";
import { number, percent, t } from "../language.js";
import { commandBox, errorBox, heading } from "../parts.js";
import { request } from "../server.js";

const FEWEST_TRIALS = 1000;
const MOST_TRIALS = 2e9;
const LONG_RUN_MILLISECONDS = 8000; // the next run would be twice as long
const PAUSE_MILLISECONDS = 120; // early runs are too quick to watch

const power = (exponent) =>
  `10${[...String(exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("")}`;

export function simulationCheck(exact, options, latest) {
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
      button(t(running ? "stop" : "simulate"), running ? stop : start, { "data-key": "simulate" }),
      names.length > 1 &&
        (running || runs.length > 0) &&
        el("span", {}, select(names, String(chosen), choose, { "aria-label": t("checked") })),
    );
  }

  function drawRuns() {
    const last = runs.at(-1);
    if (!last) return;
    const rangeOf = (run) => run.answers[chosen][isMean ? "mean_interval" : "interval"];
    const points = runs
      .filter(rangeOf)
      .map((run) => [Math.log10(run.dealt), valueOf(run.answers[chosen]), ...rangeOf(run)]);
    const truth = valueOf(exact.answers[chosen]);
    const series = [{ name: t("estimate"), points }];
    if (truth !== null)
      series.push({ name: t("exact"), reference: true, points: points.map(([x]) => [x, truth]) });
    const progress = `${t("dealsSoFar", { count: number(last.dealt) })}. ${stopped ? t("stopped") : ""}`;
    redraw(
      body,
      heading(rangeOf(last) ? format(valueOf(last.answers[chosen])) : t("noDeal"), true),
      quiet(rangeOf(last) && `${intervalText(rangeOf(last), format)}, `, progress),
      points.length > 0 &&
        lineChart(series, {
          xLabel: t("dealsAxis"),
          xText: power,
          asPercent: format === percent,
          fromZero: false,
        }),
      commandBox("simulate", { ...options, trials: last.dealt, seed: last.seed }),
    );
  }

  function stop() {
    latest.stop();
    stopped = true;
    drawControls(false);
    drawRuns();
  }

  function start() {
    [runs, stopped] = [[], false];
    drawControls(true);
    const work = async (signal) => {
      for (
        let trials = FEWEST_TRIALS, took = 0;
        trials <= MOST_TRIALS && took < LONG_RUN_MILLISECONDS;
        trials *= 2
      ) {
        const began = performance.now();
        runs.push(
          await request("/api/simulate", { ...options, trials, seed: runs[0]?.seed }, signal),
        );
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

  drawControls(false);
  return el("div", { class: "stack", id: "check", "aria-live": "off" }, controls, body);
}
