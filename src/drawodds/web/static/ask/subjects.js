// What can be counted: the user's groups, ready-made groups, the list's tags, cards and values.

import { marked, t } from "../language.js";
import { foldedName as folded, meansLands, placed, tagName } from "./members.js";
import { localName } from "../names.js";

const COLOUR_NAMES = marked({
  w: "white",
  u: "blue",
  b: "black",
  r: "red",
  g: "green",
  c: "colourless",
});
const TYPE_NAMES = marked({
  land: "lands",
  creature: "creatures",
  artifact: "artifacts",
  enchantment: "enchantments",
  instant: "instants",
  sorcery: "sorceries",
  planeswalker: "planeswalkers",
});
const [COLOURS, TYPES] = [COLOUR_NAMES, TYPE_NAMES].map(Object.keys);
const READY_MADE = [...TYPES, ...COLOURS.map((colour) => `makes_${colour}`)];

export const quoted = (text) => `'${String(text).replace(/['\\]/g, "\\$&")}'`;

/** Each card's copies, by its name. */
export function copiesByName(game) {
  const copies = new Map();
  for (const card of game.cards) copies.set(card.name, (copies.get(card.name) ?? 0) + card.copies);
  return copies;
}

function nameFault(group, groups, game) {
  const name = folded(group.name);
  const among = (names) => names.some((other) => folded(other) === name);
  if (!name) return t("Give the group a name.");
  const others = groups.filter((other) => other !== group);
  if (others.some((other) => folded(tagName(other.name)) === folded(tagName(group.name))))
    return t("Another group is also called “{name}”. Rename one.", group);
  if (game.isList && meansLands(name)) return null;
  if (among(game.cards.map((card) => card.name))) return t("“{name}” is a card's name. Give the group another.", group);
  const taken = [
    ...game.tags.filter((tag) => !READY_MADE.includes(tag)),
    ...Object.entries(game.attributes).flat(2),
    ...Object.keys(game.terms),
    "wild",
  ];
  return among(taken) ? t("“{name}” already means something in this game. Give the group another name.", group) : null;
}

/** The groups as they are `placed` in one list or two, each with any `fault` in its name. */
export function checkedGroups(groups, ...games) {
  return placed(groups, games).map((group, at) => ({
    ...group,
    fault: games.map((game) => nameFault(groups[at], groups, game)).find(Boolean),
    replaces: games[0].tags.find(
      (tag) => READY_MADE.includes(tag) && folded(tag) === folded(group.name),
    ),
  }));
}

/** The cards in each group and tag that has any, by the name that the library knows. */
export function groupSizes(game, groups) {
  const copies = copiesByName(game);
  const members = [...Object.entries(game.tagged ?? {}), ...groups.map(({ tag, cards }) => [tag, cards])];
  const size = (cards) => [...new Set(cards)].reduce((sum, card) => sum + copies.get(card), 0);
  return new Map(members.map(([name, cards]) => [name, size(cards)]).filter(([, count]) => count));
}

/** The first of these names that the question counts. */
export function countedIn(question, names) {
  const counted = [...question.matchAll(/(?:count|has)\((?:name == )?((?:'[^']*'|[^()',])+)/g)];
  return counted.map(([, where]) => names.find((name) => folded(name) === folded(where))).find(Boolean);
}

const subject = (key, label, condition) => ({ key, label, condition });

/** The tags that card data gives, less those that a group has replaced. */
export function readyMade(game, groups) {
  const has = (tag) => game.tags.includes(tag) && !groups.some((group) => group.replaces === tag);
  const colours = COLOURS.filter((colour) => has(`makes_${colour}`));
  const making = (colour) => ({ colour: t(COLOUR_NAMES[colour]) });
  return [
    ...TYPES.filter(has).map((tag) => subject(`tag:${tag}`, t(TYPE_NAMES[tag]), quoted(tag))),
    ...(has("land") ? colours : []).map((c) =>
      subject(`land:makes_${c}`, t("lands that make {colour}", making(c)), `'land' and 'makes_${c}'`),
    ),
    ...colours.map((c) => subject(`tag:makes_${c}`, t("any cards that make {colour}", making(c)), `'makes_${c}'`)),
  ];
}

/** A subject's `key` outlasts a rename and a change of the list. An empty group has no `condition`. */
export function subjectsOf(game, groups) {
  const ofValue = (attribute, value) => {
    const literal = typeof value === "number" ? value : quoted(value);
    const isName = attribute === "name";
    const condition = isName && !game.tags.length ? literal : `${attribute} == ${literal}`;
    const label = isName ? value : `${localName(attribute)} ${value}`;
    return subject(`${attribute}=:${value}`, label, condition);
  };
  return [
    ...groups.map(({ id, name, tag, cards, absent }) => subject(`group:${id}`, name, (cards.length || absent.length) && tag)),
    ...readyMade(game, groups),
    ...game.tags
      .filter((tag) => !READY_MADE.includes(tag))
      .map((tag) => subject(`tag:${tag}`, `#${tag}`, quoted(tag))),
    ...Object.entries(game.attributes).flatMap(([attribute, values]) =>
      values.map((value) => ofValue(attribute, value)),
    ),
  ];
}

/** For a condition in a question, what a player would call the cards that meet it. */
export function labelsIn(game, groups) {
  const subjects = [...subjectsOf(game, []), ...groups.map(({ name, tag }) => subject("", name, tag))];
  const labels = new Map(subjects.map(({ condition, label }) => [folded(condition), label]));
  return (condition) =>
    labels.get(folded(condition)) ??
    (meansLands(condition) ? t("lands") : labels.get(folded(`name ${condition}`))) ??
    condition.trim().replace(/^(?:name == )?'([^']*)'$/, "$1");
}

const TYPED = "where:";

/** A subject that is a condition of a typed question. It outlasts that question. */
export const typedSubject = (key) =>
  key.startsWith(TYPED) ? subject(key, lostName(key), lostName(key)) : undefined;

/** What a rule starts from: the lands or a group if there are any, or else what the question counts. */
export function usualSubject(subjects, question) {
  const counted = [...question.matchAll(/count\(((?:'[^']*'|[^()'])+)\)/g)].map(([, where]) => {
    const isSame = ({ label, condition }) => [label, condition].map(folded).includes(folded(where));
    return subjects.find(isSame)?.key ?? TYPED + where.trim();
  });
  const groups = subjects.filter(({ key }) => key.startsWith("group:"));
  const lands = subjects.filter(({ key, label }) => meansLands(label) || key === "tag:land");
  const isCounted = ({ key }) => counted.includes(key);
  return (lands[0] ?? groups.find(isCounted))?.key ?? counted[0] ?? groups[0]?.key ?? "";
}

export const lostName = (key) =>
  key.startsWith("group:") ? t("a removed group") : key.slice(key.indexOf(":") + 1) || "…";

/** A menu's choices. One that is gone stays chosen, so that nothing else takes its place. */
export function subjectChoices(subjects, chosen) {
  const choices = subjects.map(({ key, label }) => [key, label]);
  return subjects.some(({ key }) => key === chosen)
    ? choices
    : [[chosen, lostName(chosen)], ...choices];
}
