// From the state to the library's arguments, or to the faults that stand in the way.

import { t } from "../language.js";
import { factsFor } from "../facts/kept.js";
import { landsNameIn, placed, tagsFor, unsettled, withLands } from "./members.js";
import { SITUATION } from "./store.js";
import { checkedGroups, copiesByName, groupSizes, lostName, subjectsOf, typedSubject } from "./subjects.js";

export const NOTHING = "nothing";
export const UNREAD = ""; // the library's default for a group
const MOST_DECKS = 40; // tried when the user gives no range of copies
const MOST_ADDED = 20;

export const usesRows = ({ use, rows }) => use === "rows" && rows.length > 0;
export const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** Reads the controls' texts, and notes each fault under the place where it is shown. */
function reader(subjects, faults, place) {
  const fail = (message) => void (faults[place] ??= { message });
  return {
    fail,
    whole: (text, least = 0) =>
      /^\d{1,6}$/.test(text) && Number(text) >= least
        ? Number(text)
        : fail(t("Give a whole number, {least} or more.", { least })),
    condition(key) {
      const subject = subjects.find((each) => each.key === key) ?? typedSubject(key);
      if (!key) return fail(t("Choose which cards to count."));
      if (!subject) return fail(t("Not in this deck: {name}. Choose other cards, or undo.", { name: lostName(key) }));
      return subject.condition || fail(t("Tick the cards of the group “{name}”.", { name: subject.label }));
    },
  };
}

function rowsQuestion({ rows, join }, at) {
  const parts = rows.map(({ comparison, count, subject }, index) => {
    const read = at(`row${index}`);
    return { comparison, count: read.whole(count), condition: read.condition(subject) };
  });
  const roles = parts.filter((part) => join === "has" && part.comparison === ">=" && part.count);
  const role = ({ count, condition }) => (count === 1 ? condition : `${count}*(${condition})`);
  const counts = parts
    .filter((part) => !roles.includes(part))
    .map(({ comparison, count, condition }) => `count(${condition}) ${comparison} ${count}`);
  if (roles.length) counts.unshift(`has(${roles.map(role).join(", ")})`);
  return counts.join(join === "or" ? " or " : " and ");
}

function mulliganStep({ subject, low, high, most, aim }, read) {
  const count = `count(${read.condition(subject)})`;
  const keep = `${read.whole(low)} <= ${count} <= ${read.whole(high, Number(low))}`;
  return `mulligan(${keep}, most=${read.whole(most, 1)}, prefer=-abs(${count} - ${read.whole(aim)}))`;
}

const openingStep = ({ subject, count }, read) =>
  `given(count(${read.condition(subject)}) == ${read.whole(count)})`;

/** The copies that are tried where the user gives no limit. */
export function copiesToTry({ card, against }, game, groups) {
  const copies = copiesByName(game);
  const own = copies.get(card) ?? groupSizes(game, groups).get(card) ?? 0;
  const high = own + (against === UNREAD ? Math.min(MOST_ADDED, (game.deck - own) >> 1) : (copies.get(against) ?? MOST_ADDED));
  return { low: Math.max(Math.min(high - MOST_DECKS, own), 0), high };
}

function tuning(tune, game, groups, read) {
  const usual = copiesToTry(tune, game, groups);
  const low = read.whole(tune.low || String(usual.low));
  const high = read.whole(tune.high || String(usual.high), low);
  const isCard = ![NOTHING, UNREAD].includes(tune.against);
  for (const name of isCard ? [tune.card, tune.against] : [tune.card])
    if (!copiesByName(game).has(name) && !groupSizes(game, groups).has(name)) read.fail(t("Not in this deck: {name}. Choose other cards, or undo.", { name }));
  if (isCard && high > usual.high)
    read.fail(t("In place of {against}, there is room for {most} × {card} at most.", { ...tune, most: usual.high }));
  const vary = { [tune.card]: `${low}..${high}` };
  return { vary, against: tune.against || undefined, target: tune.target < 1 ? tune.target : `${tune.target}%` };
}

function situation(values) {
  const argument = (name) => {
    const lines = linesOf(values[name]);
    if (lines.length) return name === "deal" ? lines[0] : lines;
  };
  return Object.fromEntries(SITUATION.map((name) => [name, argument(name)]));
}

/** `source` is the `game` argument: a preset's name or a list's text. */
export function planOf(values, game, source) {
  const groups = checkedGroups(values.groups, game);
  const subjects = subjectsOf(game, groups);
  const faults = {};
  const at = (place) => reader(subjects, faults, place);
  groups.forEach(({ fault }, index) => fault && at(`group${index}`).fail(fault));

  const question = usesRows(values) ? rowsQuestion(values, at) : values.question.trim();
  const turn = values.turn && at("turn").whole(values.turn, 1);
  const skipped = values.first === "draw" ? 0 : 1;
  const draws = turn ? turn - skipped : 0;
  const byTurn = turn > 1 && !values.tune;
  const steps = {
    mulligan: values.mulligan && mulliganStep(values.mulligan, at("mulligan")),
    opening: values.opening && openingStep(values.opening, at("opening")),
    turn: draws && (byTurn ? `draw(${1 - skipped}..${draws})` : `draw(${draws})`),
  };
  const then = [steps.mulligan, steps.opening, ...linesOf(values.then), steps.turn].filter(Boolean);
  const { card, against } = values.tune ?? {};
  const text = [question, ...then, values.given, values.term, values.wild, card, against].join("\n");
  const counted = game.isList && landsNameIn(game) ? placed(withLands(values.groups), [game]) : groups;
  const waiting = unsettled(counted, [game], text);
  // The other groups go too, so that a slip in a name gets a hint.
  const others = groups.filter(({ cards }) => cards.length).map(({ tag }) => tag);
  const { tag, gone } = tagsFor(counted, [game], [text, ...others].join("\n"));
  const options = {
    game: source,
    question,
    ...situation(values),
    then: then.length ? then : undefined,
    tag,
    gone,
    cards: factsFor([game], gone),
    ...(values.tune && tuning(values.tune, game, groups, at("tune"))),
  };
  return {
    options,
    faults,
    groups,
    waiting,
    subjects,
    steps,
    isWritten: !Object.keys(faults).some((place) => place.startsWith("row")),
    withTurn: (answer) =>
      byTurn ? { ...answer, draw: undefined, turn: answer.draw + skipped } : { ...answer, turn },
  };
}
