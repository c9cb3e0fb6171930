// The counter's answer, or what it needs first. Each is a headline followed by the panel's parts.

import { bar } from "../chart.js";
import { button, div, el, quiet, tabs } from "../dom.js";
import { marked, percent, t } from "../language.js";
import { commandBox, errorBox, heading } from "../parts.js";
import { takeFaceUp } from "./moves.js";
import { cardClass, cardNames, kindName, obstacleWords, rankName, seatTitle, seatWord } from "./names.js";
import { FACE_UP_CARDS, JOKERS, OTHERS } from "./position.js";

const LACKS = marked({
  noPlayChosen: "Choose “Try a play” and click some of your cards, to see who can beat them.",
  playNotHeld: "Your hand does not have all of {cards}.",
  noPlay: "These cards make no play: {cards}.",
  laiziBomb: "With a laizi rank, apps differ on which bomb beats which.",
});
const DANGERS = marked({
  eachRank: "{chance} for each rank",
  asRocket: "{chance} for the rocket",
});

const shown = (chance) => percent(chance, 2);

const figure = (chance, label) => [
  div("figure-head", el("span", { class: "big" }, shown(chance)), quiet(label)),
  bar(chance),
];

const section = (id, title, ...parts) =>
  el("div", { id, class: "stack tight" }, el("h3", {}, title), parts);

/** A box for each other player, and one figure for both if both are against me. */
function players(position, chance, label, details = () => null) {
  const box = (seat) =>
    div(
      `player stack tight${position.opponents.includes(seat) ? "" : " partner"}`,
      el("h3", {}, seatTitle(position, seat)),
      el("p", { class: "size" }, t("Cards: {count}", { count: position.sizes[seat] })),
      figure(chance[seat], label),
      details(seat),
    );
  return [
    div("pair", OTHERS.map(box)),
    position.opponents.length > 1 && figure(chance.against, t("at least one of the two")),
  ];
}

function beatenSection(position, beats, set) {
  const cards = cardNames(position.piles.myPlay);
  const { kinds = [], kind, lack } = beats;
  const choices = kinds.map((each) => [each, kindName(each)]);
  const reading =
    kinds.length > 1
      ? [quiet(t("Read as:")), tabs(choices, kind, (myKind) => set({ myKind }))]
      : kind && quiet(t("Read as: {kind}.", { kind: kindName(kind) }));
  if (lack) return section("beaten", t("Try a play"), quiet(t(LACKS[lack], { cards })), reading);
  return section(
    "beaten",
    t("Who can beat {cards}", { cards }),
    players(position, beats, t("can beat it")),
    reading,
  );
}

function dangerSection({ opponents }, { ranks, rocket }) {
  const rows = [
    ...ranks.map((each) => ({ ...each, label: "eachRank" })),
    { ...rocket, cards: JOKERS, label: "asRocket" },
  ]
    .filter(({ against }) => against > 0)
    .sort((one, other) => other.against - one.against)
    .map(({ cards, against, label }) =>
      div(
        "danger held",
        cards.map((rank) => div(cardClass(rank), rankName(rank))),
        quiet(t(DANGERS[label], { chance: shown(against) })),
      ),
    );
  const title =
    opponents.length > 1
      ? t("Still dangerous in a peasant's hand")
      : t("Still dangerous in the landlord's hand");
  return section("dangerous", title, rows.length ? rows : quiet(t("No bomb or rocket is possible.")));
}

export function answer(position, chances, split, set) {
  const { landlord, known, piles, laizi } = position;
  const { bombs, rocket, beats } = chances;
  const details = (seat) => [
    quiet(t("The rocket: {chance}", { chance: shown(rocket[seat]) })),
    seat === landlord && known.length > 0 && quiet(t("Sure to hold: {cards}", { cards: cardNames(known) })),
  ];
  const chance = beats.lack ? bombs : beats;
  const against = landlord === "me" ? t("either peasant") : t("landlord");
  const others = landlord === "me" ? OTHERS : OTHERS.filter((seat) => seat !== landlord);
  const each = [
    `${against} ${shown(chance.against)}`,
    ...others.map((seat) => `${seatWord(seat)} ${shown(chance[seat])}`),
  ].join(" · ");
  const lacksFaceUp = landlord !== "me" && piles.faceUp.length < FACE_UP_CARDS;
  const beaten = beatenSection(position, beats, set);
  const bombOdds = section(
    "bombs",
    laizi ? t("Bombs, with {rank} wild", { rank: rankName(laizi) }) : t("Bombs"),
    players(position, bombs, t("a bomb or the rocket"), details),
  );
  return [
    beats.lack
      ? t("Bomb: {chances}", { chances: each })
      : t("Can beat it: {chances}", { chances: each }),
    heading(t("What the others hold"), false),
    lacksFaceUp && quiet(t("{count} of the 3 face-up cards are entered. Add the rest under “Face-up”: they change the odds.", { count: piles.faceUp.length })),
    piles.myPlay.length ? [beaten, split, bombOdds] : [bombOdds, split, beaten],
    dangerSection(position, chances),
    quiet(t("Every split of the unseen cards counts as equally likely. Nothing is read into bids, passes or the choice of a play.")),
    commandBox("odds", ...chances.commands),
  ];
}

/** The moves that clear an obstacle in one click, each with its label. */
function remedies(position, { kind, readable }) {
  if (kind === "unreadable") return [[t("Leave out what cannot be read"), readable]];
  return kind === "takeFaceUp" ? [[t("Add the face-up cards to my hand"), takeFaceUp(position)]] : [];
}

export function question(position, obstacle, set) {
  const [headline, remedy] = obstacleWords(obstacle);
  return [
    headline,
    el("h2", { id: "needed" }, headline),
    quiet(remedy),
    div(
      "row",
      remedies(position, obstacle).map(([label, move]) => button(label, () => set(move))),
    ),
  ];
}

export const failure = (refusal, retry) => [
  t("No answer"),
  errorBox(refusal),
  div("row", button(t("Try again"), retry)),
];
