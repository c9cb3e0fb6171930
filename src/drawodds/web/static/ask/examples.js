// Example questions for each preset: English label, Chinese label, and the form's values.

import { quoted } from "./subjects.js";

export function deckExamples(game) {
  const count = `count(${quoted(game.cards[0].name)})`;
  return [
    ["Copies in the opening hand", "起手张数", { question: count }],
    ["At least one, by turn", "逐回合至少一张", { question: `${count} >= 1`, turn: "6" }],
  ];
}

export default {
  doudizhu: [
    ["A bomb", "有炸弹", { question: "bombs >= 1" }],
    ["Bombs at the table", "全场炸弹数", { question: "sum(bombs)" }],
    ["The rocket", "有王炸", { question: "rocket" }],
    ["A straight", "有顺子", { question: "straight" }],
    ["A bomb, with 7s wild", "7 是癞子时有炸弹", { question: "bombs >= 1", wild: "7" }],
    [
      "The kitty makes a bomb",
      "底牌凑成炸弹",
      { question: "(me + kitty).bombs > me.bombs", deal: "me=17,kitty=3" },
    ],
  ],
  doudizhu2: [
    ["The landlord's bombs", "地主的炸弹数", { question: "landlord.bombs" }],
    ["Anyone has six alike", "有人六张相同", { question: "any(most() >= 6)" }],
  ],
  guandan: [
    ["A straight flush", "有同花顺", { question: "north.natural_straight_flush" }],
    ["Bombs in a hand", "一手的炸弹数", { question: "north.natural_bombs" }],
    ["Anyone has four jokers", "有人四王", { question: "any(rocket)" }],
  ],
  poker: [
    ["Five-card hands", "五张牌的牌型", { question: "category" }],
    [
      "A flush draw comes in",
      "听同花成功",
      { question: "(me + board).flush", deal: "me=2,board=5", holds: "me=AhKh\nboard=2h7h9c" },
    ],
    ["A straight, by hand size", "顺子与张数", { question: "straight", deal: "me=5..13" }],
  ],
  holdem: [
    ["Ace-king against queens", "AK 对 QQ", { question: "equity", holds: "me=AhKh\nyou=QsQd" }],
    [
      "A flush draw against a range",
      "听同花对范围",
      { question: "equity", holds: "me=AhKh\nboard=2h7h9c", range: "you=QQ+,AKs" },
    ],
    [
      "Three players all in",
      "三人全下",
      {
        question: "equity",
        deal: "me=2,you=2,player3=2,board=5",
        holds: "me=AhKh\nyou=QsQd\nplayer3=8c7c",
      },
    ],
    [
      "Who wins outright, on the turn",
      "转牌后谁独赢",
      { question: "wins", holds: "me=AhKh\nyou=QsQd\nboard=2h7h9c3d" },
    ],
  ],
  bridge: [
    ["A 1NT opening", "1NT 开叫", { question: "north.balanced and 15 <= north.hcp <= 17" }],
    ["High-card points", "大牌点", { question: "north.hcp" }],
    ["Anyone has a void", "有人缺门", { question: "any(fewest(by=suit) == 0)" }],
  ],
  mahjong: [
    ["Pairs dealt", "起手对子数", { question: "pairs" }],
    ["Dealt seven pairs", "起手七对子", { question: "seven_pairs", deal: "me=14" }],
  ],
  riichi: [
    ["A red five", "起手有赤五", { question: "count(red) >= 1" }],
    ["Shanten dealt", "起手向听数", { question: "shanten" }],
  ],
  sanma: [
    ["Pairs dealt", "起手对子数", { question: "pairs" }],
    ["Shanten dealt", "起手向听数", { question: "shanten" }],
  ],
  sichuan: [
    ["Dealt a void suit", "起手天缺", { question: "fewest(by=suit) == 0" }],
    ["Shanten dealt", "起手向听数", { question: "shanten" }],
  ],
  hongzhong: [
    ["Red dragons dealt", "起手红中数", { question: "count(wild)" }],
    ["Shanten dealt", "起手向听数", { question: "shanten" }],
  ],
  taiwan: [
    ["Pairs dealt", "起手对子数", { question: "pairs" }],
    ["Shanten dealt", "起手向听数", { question: "shanten" }],
  ],
};
