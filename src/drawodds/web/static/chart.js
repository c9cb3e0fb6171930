// Bars and line charts.

import { div, el, svg } from "./dom.js";

const HEIGHT = 220;
const MARGIN = { left: 62, right: 22, top: 10, bottom: 38 };

export function bar(share) {
  const filled = el("div");
  filled.style.width = `${100 * share}%`;
  return el("div", { class: "bar", "aria-hidden": "true" }, filled);
}

/** Round numbers that cover a range. */
function ticks(low, high, { whole = false } = {}) {
  const rough = (high - low || Math.abs(high) || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(
    power * [1, 2, 5, 10].find((times) => times * power >= rough),
    whole ? 1 : 0,
  );
  const first = Math.floor(low / step);
  const count = Math.max(Math.ceil(high / step) - first, 1);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
}

const plain = (value) => String(Number(value.toPrecision(6)));

/**
 * A series has a `name`, `points` of [x, y] or [x, y, low, high], and may be a dashed `reference`.
 * Its `legend` stands in for its name below the chart.
 */
export function lineChart(series, { xLabel, xText = String, asPercent = true, fromZero = true }) {
  const width = Math.min(560, document.documentElement.clientWidth - 45);
  const points = series.flatMap((line) => line.points);
  const [xs, ys] = [points.map(([x]) => x), points.flatMap(([, ...y]) => y)];
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const yTicks = ticks(Math.min(...ys, fromZero ? 0 : Infinity), Math.max(...ys));
  const xTicks = ticks(left, right, { whole: true }).filter(
    (tick) => tick >= left && tick <= right,
  );
  const x = (value) =>
    MARGIN.left + ((value - left) / (right - left || 1)) * (width - MARGIN.left - MARGIN.right);
  const y = (value) =>
    MARGIN.top +
    ((yTicks.at(-1) - value) / (yTicks.at(-1) - yTicks[0])) * (HEIGHT - MARGIN.top - MARGIN.bottom);
  const path = (list, index) => list.map((point) => `${x(point[0])},${y(point[index])}`).join(" ");
  const colour = (line, index) => `series-${line.reference ? "quiet" : index % 4}`;

  const picture = svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "img",
      "aria-label": series.map((line) => line.name).join(", "),
    },
    yTicks.map((tick) => [
      svg("line", {
        class: "grid",
        x1: MARGIN.left,
        x2: width - MARGIN.right,
        y1: y(tick),
        y2: y(tick),
      }),
      svg(
        "text",
        { x: MARGIN.left - 6, y: y(tick) + 4, "text-anchor": "end" },
        asPercent ? `${plain(100 * tick)}%` : plain(tick),
      ),
    ]),
    xTicks.map((tick) =>
      svg("text", { x: x(tick), y: HEIGHT - 21, "text-anchor": "middle" }, xText(tick)),
    ),
    svg("text", { x: (width + MARGIN.left) / 2, y: HEIGHT - 3, "text-anchor": "middle" }, xLabel),
    series.map((line, index) =>
      svg(
        "g",
        { class: colour(line, index) },
        line.points[0]?.length === 4 &&
          svg("polygon", {
            class: "band",
            points: `${path(line.points, 2)} ${path(line.points.toReversed(), 3)}`,
          }),
        svg("polyline", {
          class: line.reference ? "curve dashed" : "curve",
          points: path(line.points, 1),
        }),
        !line.reference &&
          line.points.map((point) => svg("circle", { cx: x(point[0]), cy: y(point[1]), r: 2.6 })),
      ),
    ),
  );
  const legend = series.map((line, index) =>
    el("span", { class: `key ${colour(line, index)}` }, line.legend ?? line.name),
  );
  return div("stack tight", picture, div("row", legend));
}
