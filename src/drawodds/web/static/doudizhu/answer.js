// The counter's answer, or what it needs first. Each is a headline followed by the panel's parts.

import { bar } from "../chart.js";
import { button, div, el, quiet } from "../dom.js";
import { percent, translated } from "../language.js";
import { commandBox, errorBox, heading } from "../parts.js";
import { takeFaceUp } from "./moves.js";
import { cardClass, cardNames, rankName, say, seatTitle } from "./names.js";
import { FACE_UP_CARDS, JOKERS, OTHERS } from "./position.js";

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
      el("p", { class: "size" }, say("inHand", { count: position.sizes[seat] })),
      figure(chance[seat], label),
      details(seat),
    );
  return [
    div("pair", OTHERS.map(box)),
    position.opponents.length > 1 && figure(chance.against, say("eitherPeasant")),
  ];
}

function beatenSection(position, beats) {
  const cards = cardNames(position.piles.myPlay);
  if (beats.lack) return section("beaten", say("myPlay"), quiet(say(beats.lack, { cards })));
  const kind = translated(`counter.kind.${beats.kind}`);
  return section(
    "beaten",
    say("whoBeats", { cards }),
    players(position, beats, say("canBeat")),
    kind && quiet(say("readAs", { kind })),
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
        quiet(say(label, { chance: shown(against) })),
      ),
    );
  const title = say(opponents.length > 1 ? "dangerPeasants" : "dangerLandlord");
  return section("dangerous", title, rows.length ? rows : quiet(say("noDanger")));
}

export function answer(position, chances) {
  const { landlord, known, piles, laizi } = position;
  const { bombs, rocket, beats } = chances;
  const details = (seat) => [
    quiet(say("rocket", { chance: shown(rocket[seat]) })),
    seat === landlord && known.length > 0 && quiet(say("known", { cards: cardNames(known) })),
  ];
  const chance = beats.lack ? bombs : beats;
  const each = OTHERS.map((seat) => `${seatTitle(position, seat)} ${shown(chance[seat])}`);
  const lacksFaceUp = landlord !== "me" && piles.faceUp.length < FACE_UP_CARDS;
  const beaten = beatenSection(position, beats);
  const bombOdds = section(
    "bombs",
    laizi ? say("bombsWithLaizi", { rank: rankName(laizi) }) : say("bombs"),
    players(position, bombs, say("bombOrRocket"), details),
  );
  return [
    say(beats.lack ? "bombHeadline" : "beatHeadline", { chances: each.join(" · ") }),
    heading(say("others"), false),
    lacksFaceUp && quiet(say("lacksFaceUp", { count: piles.faceUp.length })),
    piles.myPlay.length ? [beaten, bombOdds] : [bombOdds, beaten],
    dangerSection(position, chances),
    quiet(say("assumption")),
    commandBox("odds", ...chances.commands),
  ];
}

/** The moves that clear an obstacle in one click, each with its label. */
function remedies(position, { kind, readable }) {
  if (kind === "unreadable") return [[say("leaveOut"), readable]];
  return kind === "takeFaceUp" ? [[say("addFaceUp"), takeFaceUp(position)]] : [];
}

export function question(position, obstacle, set) {
  const { kind, cards = [], seat } = obstacle;
  const values = { ...obstacle, cards: cardNames(cards), seat: seat && say(seat) };
  const headline = say(`ask.${kind}`, values);
  return [
    headline,
    el("h2", { id: "needed" }, headline),
    quiet(say(`how.${kind}`, values)),
    div(
      "row",
      remedies(position, obstacle).map(([label, move]) => button(label, () => set(move))),
    ),
  ];
}

export const failure = (refusal, retry) => [
  say("noAnswer"),
  errorBox(refusal),
  div("row", button(say("retry"), retry)),
];
