// Example questions for each preset: a label, and the form's values.

import { marked } from "../language.js";
import { quoted } from "./subjects.js";

export function deckExamples(game) {
  const count = `count(${quoted(game.cards[0].name)})`;
  return [
    [marked("Copies in the opening hand"), { question: count }],
    [marked("At least one, by turn"), { question: `${count} >= 1`, turn: "6" }],
  ];
}

export default {
  doudizhu: [
    [marked("A bomb"), { question: "bombs >= 1" }],
    [marked("Bombs at the table"), { question: "sum(bombs)" }],
    [marked("The rocket"), { question: "rocket" }],
    [marked("A straight"), { question: "straight" }],
    [marked("A bomb, with 7s wild"), { question: "bombs >= 1", wild: "7" }],
    [
      marked("The kitty makes a bomb"),
      { question: "(me + kitty).bombs > me.bombs", deal: "me=17,kitty=3" },
    ],
  ],
  doudizhu2: [
    [marked("The landlord's bombs"), { question: "landlord.bombs" }],
    [marked("Anyone has six alike"), { question: "any(most() >= 6)" }],
  ],
  guandan: [
    [marked("A straight flush"), { question: "north.natural_straight_flush" }],
    [marked("Bombs in a hand"), { question: "north.natural_bombs" }],
    [marked("Anyone has four jokers"), { question: "any(rocket)" }],
  ],
  poker: [
    [marked("Five-card hands"), { question: "category" }],
    [
      marked("A flush draw comes in"),
      { question: "(me + board).flush", deal: "me=2,board=5", holds: "me=AhKh\nboard=2h7h9c" },
    ],
    [marked("A straight, by hand size"), { question: "straight", deal: "me=5..13" }],
  ],
  holdem: [
    [marked("Ace-king against queens"), { question: "equity", holds: "me=AhKh\nyou=QsQd" }],
    [
      marked("A flush draw against a range"),
      { question: "equity", holds: "me=AhKh\nboard=2h7h9c", range: "you=QQ+,AKs" },
    ],
    [
      marked("Three players all in"),
      {
        question: "equity",
        deal: "me=2,you=2,player3=2,board=5",
        holds: "me=AhKh\nyou=QsQd\nplayer3=8c7c",
      },
    ],
    [
      marked("Who wins outright, on the turn"),
      { question: "wins", holds: "me=AhKh\nyou=QsQd\nboard=2h7h9c3d" },
    ],
  ],
  omaha: [
    [marked("Two players all in"), { question: "equity", holds: "me=AhKsQd2c\nyou=9c9d8s7s" }],
    [
      marked("One heart is no flush"),
      { question: "me.category", holds: "me=AhKc9d8s\nboard=2h7hTh3h" },
    ],
  ],
  shortdeck: [
    [marked("Ace-king against queens"), { question: "equity", holds: "me=AhKh\nyou=QsQd" }],
    [marked("Hands on the river"), { question: "me.category" }],
  ],
  bridge: [
    [marked("A 1NT opening"), { question: "north.balanced and 15 <= north.hcp <= 17" }],
    [marked("High-card points"), { question: "north.hcp" }],
    [marked("Anyone has a void"), { question: "any(fewest(by=suit) == 0)" }],
  ],
  mahjong: [
    [marked("Pairs dealt"), { question: "pairs" }],
    [marked("Dealt seven pairs"), { question: "seven_pairs", deal: "me=14" }],
  ],
  riichi: [
    [marked("A red five"), { question: "count(red) >= 1" }],
    [marked("Shanten dealt"), { question: "shanten" }],
  ],
  sanma: [
    [marked("Pairs dealt"), { question: "pairs" }],
    [marked("Shanten dealt"), { question: "shanten" }],
  ],
  sichuan: [
    [marked("Dealt a void suit"), { question: "fewest(by=suit) == 0" }],
    [marked("Shanten dealt"), { question: "shanten" }],
  ],
  hongzhong: [
    [marked("Red dragons dealt"), { question: "count(wild)" }],
    [marked("Shanten dealt"), { question: "shanten" }],
  ],
  taiwan: [
    [marked("Pairs dealt"), { question: "pairs" }],
    [marked("Shanten dealt"), { question: "shanten" }],
  ],
};
