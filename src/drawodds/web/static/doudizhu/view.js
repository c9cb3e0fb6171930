// The Dou Dizhu view: from the cards that I have seen to my opponents' bombs.

import { read, write } from "../address.js";
import { bar } from "../chart.js";
import { button, div, el, field, quiet, redraw, tabs } from "../dom.js";
import { percent, t } from "../language.js";
import { commandBox, copiesOf, errorBox, heading, remaining, shuffled, without } from "../parts.js";
import { Latest, request } from "../server.js";

const OPPONENTS = ["left", "right"];
const JOKERS = { X: "smallJoker", D: "bigJoker" };
const [PEASANT_CARDS, LANDLORD_CARDS] = [17, 20];

const rankName = (rank) => (JOKERS[rank] ? t(JOKERS[rank]) : rank.replace("T", "10"));
const cardClass = (rank) => `card${JOKERS[rank] ? " joker" : ""}${rank === "D" ? " red" : ""}`;

export function doudizhuView({ games, signal }) {
  const game = games.find(({ name }) => name === "doudizhu");
  const ranks = game.cards.map((card) => card.name);
  const latest = new Latest(signal);
  const table = div("stack");
  const output = el("section", { class: "panel stack", id: "output", "aria-live": "polite" });
  let target = "mine";

  const pile = (name) => ranks.flatMap((rank) => [...read(name)].filter((card) => card === rank));
  const unseen = () => remaining(game, [...pile("mine"), ...pile("played")]);
  const sizeInputs = OPPONENTS.map((seat) => {
    const oninput = ({ target: box }) => {
      write({ [seat]: box.value || null });
      answer();
    };
    return el("input", {
      id: seat,
      type: "number",
      min: 0,
      max: LANDLORD_CARDS,
      value: read(seat),
      oninput,
    });
  });

  /** Sizes left blank share out the unseen cards. */
  function sizes() {
    const [left, right] = OPPONENTS.map((seat) => (read(seat) === "" ? null : Number(read(seat))));
    const fill = (count) => Math.min(Math.max(count, 0), LANDLORD_CARDS);
    const count = unseen().length;
    const even = count >= PEASANT_CARDS + LANDLORD_CARDS ? LANDLORD_CARDS : Math.ceil(count / 2);
    const first = left ?? (right === null ? even : fill(count - right));
    return [
      first,
      right ??
        Math.min(fill(count - first), first > PEASANT_CARDS ? PEASANT_CARDS : LANDLORD_CARDS),
    ];
  }

  function change(changes) {
    write(changes);
    drawTable();
    answer();
  }

  function reset(mine) {
    for (const box of sizeInputs) box.value = "";
    change({ mine, played: null, left: null, right: null });
  }

  function pileBox(name, title) {
    const cards = pile(name);
    const takeBack = (rank, index) =>
      button(rankName(rank), () => change({ [name]: without(cards, rank).join("") }), {
        class: cardClass(rank),
        "aria-label": t("remove", { name: rankName(rank) }),
        "data-key": `${name}-${index}`,
      });
    const box = el(
      "div",
      { class: "held", id: name },
      cards.length ? cards.map(takeBack) : quiet(t("clickToRemove")),
    );
    return div("stack tight", el("h3", {}, `${title} (${cards.length})`), box);
  }

  function drawTable() {
    const left = unseen();
    const pick = (rank) =>
      button(
        [rankName(rank), el("small", {}, t("unseen", { count: copiesOf(rank, left) }))],
        () => change({ [target]: read(target) + rank }),
        {
          class: cardClass(rank),
          disabled: !left.includes(rank),
          "aria-label": t("add", { name: rankName(rank) }),
          "data-key": `rank-${rank}`,
        },
      );
    const choose = (name) => {
      target = name;
      drawTable();
    };
    redraw(
      table,
      div(
        "stack tight",
        el("h3", {}, t("addTo")),
        tabs(
          [
            ["mine", t("myHand")],
            ["played", t("played")],
          ],
          target,
          choose,
        ),
      ),
      div("ranks", ranks.map(pick)),
      pileBox("mine", t("myHand")),
      pileBox("played", t("played")),
    );
  }

  function answer() {
    const [counts, left] = [sizes(), unseen()];
    sizeInputs.forEach((box, index) => (box.placeholder = counts[index]));
    const deal = OPPONENTS.map((seat, index) => `${seat}=${counts[index]}`).join(",");
    const options = (question) => ({
      game: game.name,
      question,
      deal,
      seen: [...pile("mine"), ...pile("played")].join("") || undefined,
    });
    const whole =
      Math.max(...counts) >= 4 ? ranks.filter((rank) => copiesOf(rank, left) === 4) : [];
    // Every rank with all four cards unseen has the same chance, so one stands for all.
    const questions = [
      "bombs >= 1",
      "rocket",
      "any(bombs >= 1)",
      ...whole.slice(0, 1).map((rank) => `any(count('${rank}') == 4)`),
    ];
    const work = async (signal) => {
      const results = await Promise.all(
        questions.map((question) => request("/api/odds", options(question), signal)),
      );
      const [bombs, rockets, either, ofRank] = results.map(({ answers }) =>
        answers.map((each) => each.probability),
      );
      const jokers = rockets.some(Boolean) ? Object.keys(JOKERS) : [];
      const spare = left.length - counts[0] - counts[1];
      const opponent = (seat, index) =>
        div(
          "opponent stack tight",
          el("h3", {}, `${t(`seat.${seat}`)}, ${t("cards", { count: counts[index] })}`),
          chance(bombs[index], t("bombOrRocket")),
          quiet(`${t("rocket")}: ${percent(rockets[index], 2)}`),
        );
      redraw(
        output,
        heading(t("opponents"), false),
        spare > 0 && quiet(t("unaccounted", { count: spare })),
        div("pair", OPPONENTS.map(opponent)),
        div("stack tight", el("h3", {}, t("eitherOpponent")), chance(either[0], t("bombOrRocket"))),
        div(
          "stack tight",
          el("h3", {}, t("dangerous")),
          whole.length + jokers.length > 0 &&
            el(
              "div",
              { class: "held", id: "dangerous" },
              [...whole, ...jokers].map((rank) => div(cardClass(rank), rankName(rank))),
            ),
          quiet(ofRank ? t("dangerEach", { chance: percent(ofRank[0], 2) }) : t("noDanger")),
        ),
        div(
          "stack tight",
          questions.map((question) => commandBox("odds", options(question))),
        ),
      );
    };
    latest.run(work, (refusal) => redraw(output, errorBox(refusal)));
  }

  const dealHand = () => reset(shuffled(remaining(game, [])).slice(0, PEASANT_CARDS).join(""));
  const form = el(
    "section",
    { class: "panel stack" },
    table,
    div(
      "pair",
      OPPONENTS.map((seat, index) =>
        field(t("cardsLeft", { seat: t(`seat.${seat}`) }), sizeInputs[index]),
      ),
    ),
    div(
      "row",
      button(t("random"), dealHand, { class: "primary" }),
      button(t("clear"), () => reset(null)),
    ),
  );
  change({});
  return [form, output];
}

const chance = (value, label) => [
  div("figure-head", el("span", { class: "big" }, percent(value, 2)), quiet(label)),
  bar(value),
];
