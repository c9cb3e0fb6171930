// Mahjong tiles, drawn stroke by stroke so that no font is needed.

import { svg } from "../dom.js";

// Characters on a 20 by 20 grid.
const NUMERALS = [
  "M1 10H19",
  "M4 5H16M1 15H19",
  "M3 3H17M5 10H15M1 17H19",
  "M2 4H18V17H2ZM8 4Q8 10 5 12M12 4V11H17",
  "M3 2H17M9 2L7 18M4 9H14V18M1 18H19",
  "M9 1L11 4M1 7H19M7 11L3 18M13 11L17 18",
  "M1 10L19 6M8 1V15Q8 18 11 18H17V15",
  "M8 4Q7 13 1 18M12 3Q13 13 19 18",
  "M2 6H13V16Q13 18 16 18H19V14M8 1Q8 13 1 18",
];
const MYRIAD = "M1 2H19M8 2Q8 13 1 19M8 8H16Q16 17 14 19L11 18";
const HONOURS = [
  ["E", "black", "M2 3H18M4 6H16V13H4ZM4 9.5H16M10 0V20M9 13L1 19M11 13L19 19"],
  [
    "S",
    "black",
    "M2 3H18M10 0V7M3 20V7H17V20L15 19M7 9L8 11M13 9L12 11M6 12H14M6 15.5H14M10 12V19",
  ],
  ["W", "black", "M1 2H19M3 7H17V19H3ZM8 2Q8 11 5 14M12 2V13H17"],
  ["N", "black", "M7 1V19M1 7H7M1 16L7 13M12 1V16Q12 18 14 18H19V15M18 5L12 9"],
  ["P", "blue", "M2 0H18V21H2Z"],
  ["F", "green", "M5 1L3 6H19M10 0Q8 13 1 18M8 10H16Q13 17 6 20M8 11Q12 18 19 20M14 1L16 3"],
  ["C", "red", "M2 5H18L17 13H3ZM10 -1V22"],
];

// Where each number's circles or sticks stand, on a grid from 0 to 2, and which are red.
const CORNERS = [
  [0.3, 0.2],
  [1.7, 0.2],
  [0.3, 1.8],
  [1.7, 1.8],
];
const grid = (columns, rows) => rows.flatMap((row) => columns.map((column) => [column, row]));
const CIRCLES = [
  [[1, 1]],
  [
    [1, 0.3],
    [1, 1.7],
  ],
  [
    [0.1, 0.1],
    [1, 1, true],
    [1.9, 1.9],
  ],
  CORNERS,
  [
    [0.1, 0],
    [1.9, 0],
    [1, 1, true],
    [0.1, 2],
    [1.9, 2],
  ],
  [...grid([0.4, 1.6], [0]), ...grid([0.4, 1.6], [1.15, 2]).map((place) => [...place, true])],
  [
    [0, -0.05],
    [1, 0.2],
    [2, 0.45],
    ...grid([0.45, 1.55], [1.3, 2.1]).map((place) => [...place, true]),
  ],
  grid([0.45, 1.55], [-0.1, 0.63, 1.37, 2.1]),
  grid([0, 1, 2], [0, 1, 2]).map(([x, y]) => [x, y, y === 1]),
];
const STICKS = [
  [[1, 1]],
  grid([1], [0.25, 1.75]),
  [[1, 0.25], ...grid([0.3, 1.7], [1.75])],
  grid([0.3, 1.7], [0.25, 1.75]),
  [...grid([0, 2], [0.25, 1.75]), [1, 1, true]],
  grid([0, 1, 2], [0.25, 1.75]),
  [[1, 0, true], ...grid([0, 1, 2], [1, 2])],
  grid([-0.1, 0.63, 1.37, 2.1], [0.25, 1.75]),
  grid([0, 1, 2], [0, 1, 2]).map(([x, y]) => [x, y, x === 1]),
];

const centre = ([x, y]) => [11 + 9 * x, 17 + 11.5 * y];

const strokes = (d, ink, [x, y], scale, width) =>
  svg("path", {
    d,
    class: `ink-${ink}`,
    transform: `translate(${x} ${y}) scale(${scale})`,
    "stroke-width": width,
  });

function circle(place, number) {
  const [cx, cy] = centre(place);
  const r = [11, 6.2, 5, 5, 4.4][number - 1] ?? 3.4;
  const ink = `ink-${place[2] ? "red" : "blue"}`;
  return [
    svg("circle", { class: `ring ${ink}`, cx, cy, r, "stroke-width": 1.5 }),
    svg("circle", { class: `dot ${number === 1 ? "ink-red" : ink}`, cx, cy, r: r / 2.1 }),
  ];
}

function stick(place, number) {
  const half = number === 1 ? 13 : number === 7 || number === 9 ? 4 : 6;
  const joint = number === 1 ? 3.5 : 1.2;
  const joints = [-half, 0, half].map((y) => `M${-joint} ${y}H${joint}`).join("");
  return strokes(
    `M0 ${-half}V${half}${joints}`,
    place[2] ? "red" : "green",
    centre(place),
    1,
    number === 1 ? 4 : 2.3,
  );
}

function picture(number, suit) {
  if (suit === "p") return CIRCLES[number - 1].map((place) => circle(place, number));
  if (suit === "s") return STICKS[number - 1].map((place) => stick(place, number));
  if (suit === "m")
    return [
      strokes(NUMERALS[number - 1], "black", [12, 7], 0.85, 2.3),
      strokes(MYRIAD, "red", [11, 27], 0.9, 2.3),
    ];
  const [, ink, d] = HONOURS[number - 1];
  return strokes(d, ink, [7.5, 15], 1.25, 1.8);
}

export function tile(name) {
  const [number, suit] = [Number(name[0]) || 5, name[1]];
  const kind = name[0] === "0" ? "tile red-five" : "tile";
  return svg(
    "svg",
    { class: kind, viewBox: "0 0 40 54", role: "img", "aria-label": name },
    svg("title", {}, name),
    svg("rect", { class: "back", x: 0.5, y: 4, width: 39, height: 50, rx: 5 }),
    svg("rect", { class: "face", x: 0.5, y: 0.5, width: 39, height: 50, rx: 5 }),
    svg("text", { x: 3, y: 10 }, suit === "z" ? HONOURS[number - 1][0] : number),
    picture(number, suit),
  );
}
