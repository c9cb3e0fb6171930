// The frame: which view is open, in which language and theme.

import { navigate, onNavigation, read, write } from "./address.js";
import { askView } from "./ask/view.js";
import { auditView } from "./audit/view.js";
import { button, div, el, redraw, tabs } from "./dom.js";
import { doudizhuView } from "./doudizhu/view.js";
import { language, t } from "./language.js";
import { mahjongView } from "./mahjong/view.js";
import { errorBox } from "./parts.js";
import { request } from "./server.js";

const VIEWS = new Map([
  ["ask", askView],
  ["doudizhu", doudizhuView],
  ["mahjong", mahjongView],
  ["audit", auditView],
]);
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
const presets = new Map(); // by language
let leaving = new AbortController();

function go(changes) {
  navigate(changes);
  render();
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = read("theme", system) === "dark" ? "light" : "dark";
  write({ theme });
  document.documentElement.dataset.theme = theme;
}

async function render() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const view = VIEWS.has(read("view")) ? read("view") : "ask";
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  document.documentElement.dataset.theme = read("theme");
  document.title = `${t(`view.${view}`)} · drawodds`;
  redraw(
    header,
    el(
      "h1",
      {},
      el("img", { src: "/static/icon.svg", alt: "", width: 30, height: 30 }),
      "drawodds",
    ),
    tabs(
      [...VIEWS.keys()].map((name) => [name, t(`view.${name}`)]),
      view,
      (name) => go({ view: name }),
      "nav",
    ),
    div(
      "row",
      button(t("otherLanguage"), () => go({ lang: language() === "zh" ? "en" : "zh" }), {
        class: "chip",
        "data-key": "language",
      }),
      button(t("theme"), switchTheme, { class: "chip", "data-key": "theme" }),
    ),
  );
  try {
    if (!presets.has(language())) presets.set(language(), await request("/api/games", null, signal));
  } catch (refusal) {
    return signal.aborted || redraw(main, errorBox(refusal));
  }
  redraw(main, VIEWS.get(view)({ ...presets.get(language()), signal, reload: render }));
}

onNavigation(render);
render();
