// @ts-check
// The frame: which view is open, in which language and theme.

import { arrive, navigate } from "./address.js";
import { fileReader, takeDrops } from "./ask/deck.js";
import * as ask from "./ask/view.js";
import * as audit from "./audit/view.js";
import * as deck from "./deck/view.js";
import { button, div, el, redraw, tabs } from "./dom.js";
import * as doudizhu from "./doudizhu/view.js";
import { chooseLanguage, language, loadWords, marked, t } from "./language.js";
import * as mahjong from "./mahjong/view.js";
import { learnNames } from "./names.js";
import { errorBox } from "./parts.js";
import { readMatch } from "./review/findings.js";
import * as review from "./review/view.js";
import { loadSetting, saveSetting } from "./saved.js";
import { request } from "./server.js";

const VIEWS = new Map(Object.entries({ ask, deck, doudizhu, mahjong, review, audit }));
const TITLES = marked({
  ask: "Ask",
  deck: "Deck",
  doudizhu: "Dou Dizhu",
  mahjong: "Mahjong",
  review: "Review",
  audit: "Rigged?",
});
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
const notices = el("div", { id: "notices" });
const root = document.documentElement;
const dropped = fileReader(openLog, readMatch);
const presets = new Map(); // by language
let leaving = new AbortController();
let view = "ask";

/** @type {(theme: string, how?: { isLinked?: boolean }) => void} */
function chooseTheme(theme, how) {
  saveSetting("theme", theme, how);
  root.dataset.theme = theme;
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  chooseTheme((root.dataset.theme || system) === "dark" ? "light" : "dark");
}

function switchLanguage() {
  chooseLanguage(language() === "zh" ? "en" : "zh");
  render();
}

/** @param {URLSearchParams} values Older links hold every view, the language and the theme. */
function openLink(values) {
  const [lang, theme] = [values.get("lang"), values.get("theme")];
  if (lang) chooseLanguage(lang, { isLinked: true });
  if (theme) chooseTheme(theme, { isLinked: true });
  const linked = [...VIEWS].filter(([, { work }]) => Object.keys(work.linkedIn(values)).length);
  for (const [name, { work }] of linked) if (name !== view) work.openLink(values);
  if (linked.length) VIEWS.get(view)?.work.openLink(values);
}

function followAddress() {
  const { values, isLink } = arrive();
  const named = values.get("view") ?? (values.size ? "ask" : loadSetting("view"));
  view = VIEWS.has(named) ? named : "ask";
  if (isLink) openLink(values);
  if (isLink) scrollTo(0, 0);
  saveSetting("view", view);
  render();
}

/** @param {string} name */
function go(name) {
  if (name === view) return;
  navigate(name);
  followAddress();
}

/** @param {string} text A riichi log, dropped outside any box. An audit reads those too. */
function openLog(text) {
  if (view === "audit") audit.work.edit({ log: text });
  else if (view === "review") review.work.edit(review.withLog(text));
  else {
    review.work.amend(() => review.withLog(text));
    go("review");
  }
  scrollTo(0, 0);
}

function drawHeader() {
  root.lang = language() === "zh" ? "zh-Hans" : "en";
  document.title = `${t(TITLES[view])} · drawodds`;
  const icon = el("img", {
    src: new URL("icon.svg", import.meta.url),
    alt: "",
    width: 30,
    height: 30,
  });
  const choices = [...VIEWS.keys()].map((name) => [name, t(TITLES[name])]);
  redraw(
    header,
    el("h1", {}, icon, "drawodds"),
    tabs(choices, view, go, "nav"),
    div(
      "row",
      button(language() === "zh" ? "English" : "中文", switchLanguage, {
        class: "chip",
        "data-key": "language",
      }),
      button(t("Light / dark"), switchTheme, { class: "chip", "data-key": "theme" }),
    ),
  );
}

/** The catalogue is what failed to load, so these words cannot come from it. */
const noChinese = () =>
  el(
    "div",
    { id: "no-chinese", class: "notice", role: "status" },
    el("span", {}, "中文未能加载，暂时显示英文。 The Chinese words did not load."),
    button("重试", render, { class: "chip" }),
  );

async function render() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  redraw(main); // a view that has been left must take no more clicks
  redraw(notices);
  try {
    const hasWords = await loadWords();
    signal.throwIfAborted();
    redraw(notices, !hasWords && noChinese());
    drawHeader();
    if (!presets.has(language()))
      presets.set(language(), (await request("/api/games", null, signal)).games);
  } catch (refusal) {
    if (signal.aborted) return;
    return redraw(main, errorBox(/** @type {any} */ (refusal)), button(t("Try again"), render));
  }
  const games = presets.get(language());
  learnNames(games);
  redraw(main, VIEWS.get(view)?.open({ games, signal }));
  notices.append(VIEWS.get(view)?.work.notice ?? "");
}

/** A hidden tab waits until it is seen, so that it works out no answers for nobody. */
function catchUp() {
  if (!document.hidden) VIEWS.get(view)?.work.catchUp();
}

root.dataset.theme = loadSetting("theme") ?? "";
main?.before(notices, el("div", { id: "dropped" }, dropped.fault));
takeDrops(root, dropped.load);
for (const event of ["click", "drop"]) addEventListener(event, () => redraw(dropped.fault), true);
for (const event of ["storage", "visibilitychange", "pageshow"]) addEventListener(event, catchUp);
addEventListener("popstate", followAddress);
followAddress();
