// The Ask view: any question about a preset or a pasted deck.

import { read, write } from "../address.js";
import { oddsAnswer } from "./answer.js";
import { questionBuilder, quoted } from "./builder.js";
import { simulationCheck } from "./check.js";
import { deckInput, groupEditor, groupsIn } from "./deck.js";
import { button, debounced, div, el, field, folded, input, quiet, redraw, select } from "../dom.js";
import examples from "./examples.js";
import { language, t, translated } from "../language.js";
import { errorBox } from "../parts.js";
import { Latest, request } from "../server.js";

const OWN_DECK = "deck";
const SITUATION = ["deal", "seen", "holds", "range", "given", "term", "then"];
const BLANK = Object.fromEntries(["question", ...SITUATION].map((name) => [name, null]));

function deckExamples(game) {
  const first = quoted(game.cards[0].name);
  return [
    ["Copies in the opening hand", "起手张数", { question: `count(${first})` }],
    [
      "At least one, by turn",
      "逐回合至少一张",
      {
        question: `count(${first}) >= 1`,
        deal: `hand=${Math.min(game.deck, 5)}..${Math.min(game.deck, 15)}`,
      },
    ],
  ];
}

/** Such an answer cannot be simulated. */
const usesBest = ({ answers }) => answers.some(({ history }) => history?.decisions.length);

export function askView({ games, signal, reload }) {
  const preset = games.find((game) => game.name === read("game", "doudizhu"));
  const [answering, reading, simulating] = [0, 1, 2].map(() => new Latest(signal));
  const [exampleRow, groupBox, deckError, questionError] = [
    div("row"),
    div("stack"),
    div("stack"),
    div("stack"),
  ];
  const output = el("section", { class: "panel stack", id: "output", "aria-live": "polite" });
  const soon = debounced(answer);
  let game = preset;

  if (preset && read("question", null) === null) write(examples[preset.name][0][2]);

  const control = (name, attributes = {}, tag = "input") => {
    const oninput = ({ target }) => {
      write({ [name]: target.value });
      soon();
    };
    return input({ id: name, class: "code", value: read(name), oninput, ...attributes }, tag);
  };
  const question = control("question", { "aria-describedby": "question-error" });
  questionError.id = "question-error";
  const builder = questionBuilder((text) => {
    write({ question: (question.value = text) });
    soon();
  });
  const source = () => preset?.name ?? `${read("deck")}\n`;

  function currentOptions() {
    const lines = (name) =>
      read(name).trim()
        ? read(name)
            .split("\n")
            .filter((line) => line.trim())
        : undefined;
    const groups = groupsIn(game);
    return {
      game: source(),
      question: read("question").trim(),
      ...Object.fromEntries(
        SITUATION.map((name) => [name, name === "deal" ? lines(name)?.[0] : lines(name)]),
      ),
      tag: Object.keys(groups).length ? groups : undefined,
    };
  }

  function showInstead(message, refusal) {
    output.removeAttribute("aria-busy");
    redraw(output, el("h2", {}, t("answer")), quiet(message));
    question.setAttribute(
      "aria-invalid",
      String(Boolean(refusal && refusal.text === question.value.trim())),
    );
    redraw(questionError, refusal && errorBox(refusal));
  }

  function answer() {
    simulating.stop();
    answering.stop();
    if (!game || !read("question").trim())
      return showInstead(t(game ? "needQuestion" : "needDeck"));
    const options = currentOptions();
    output.setAttribute("aria-busy", "true");
    const work = async (signal) => {
      const result = await request("/api/odds", options, signal);
      showInstead("");
      redraw(
        output,
        oddsAnswer(result, options),
        result.method === "exact" && !usesBest(result) && simulationCheck(result, options, simulating),
      );
    };
    answering.run(work, (refusal) => showInstead(t("needQuestion"), refusal));
  }

  function groupsChanged() {
    builder.offer(game, game ? groupsIn(game) : {});
    soon();
  }

  function useGame(loaded, refusal) {
    game = loaded;
    const choose = (values) => () => {
      write({ ...BLANK, ...values }, { step: true });
      reload();
    };
    const list = preset ? examples[preset.name] : game ? deckExamples(game) : [];
    const chip = ([english, chinese, values], index) =>
      button(language() === "zh" ? chinese : english, choose(values), {
        class: "chip",
        "data-key": `example-${index}`,
      });
    redraw(exampleRow, list.map(chip));
    redraw(deckError, refusal && errorBox(refusal));
    redraw(
      groupBox,
      game &&
        folded(t("groups"), !preset || Boolean(read("groups")), groupEditor(game, groupsChanged)),
    );
    builder.offer(game, game ? groupsIn(game) : {});
    answer();
  }

  function loadDeck() {
    if (!read("deck").trim()) return useGame(null);
    const work = async (signal) => useGame(await request("/page/game", { game: source() }, signal));
    reading.run(work, (refusal) => useGame(null, refusal));
  }

  const pickGame = (name) => {
    write({ ...BLANK, game: name, groups: null }, { step: true });
    reload();
  };
  const onsubmit = (event) => {
    event.preventDefault();
    answer();
    output.scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  const choices = [
    ...games.map(({ name, title }) => [name, translated(`game.${name}`, title)]),
    [OWN_DECK, t("ownDeck")],
  ];
  const seats = Object.entries(preset?.seats ?? { hand: 7 }).map((seat) => seat.join("="));
  const lined = (name, placeholder) =>
    field(`${t(name)} (${t("onePerLine")})`, control(name, { rows: 2, placeholder }, "textarea"));
  const form = el(
    "form",
    { class: "panel stack", onsubmit, novalidate: true },
    field(
      t("game"),
      select(choices, preset?.name ?? OWN_DECK, pickGame, { id: "game", "data-key": "game" }),
    ),
    !preset && [
      deckInput(loadDeck, (refusal) => redraw(deckError, errorBox(refusal))),
      deckError,
      groupBox,
    ],
    exampleRow,
    field(t("question"), question),
    questionError,
    div("row", el("button", { class: "primary" }, t("answer"))),
    folded(t("builder"), !preset, builder.node),
    preset && groupBox,
    folded(
      t("situation"),
      SITUATION.some((name) => read(name)),
      div(
        "pair",
        field(t("deal"), control("deal", { placeholder: seats.join(",") })),
        field(t("seen"), control("seen")),
      ),
      lined("holds", `${seats[0].split("=")[0]}=…`),
      lined("range", `${seats[0].split("=")[0]}=QQ+,AKs`),
      lined("given", "count(…) >= 1"),
      lined("term", "name=…"),
      lined("then", "draw(0..3)"),
    ),
  );
  showInstead("");
  if (preset) useGame(preset);
  else loadDeck();
  return [form, output];
}
