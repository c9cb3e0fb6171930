// The questions that a complete position puts to the library, and their answers.

import { copiesOf } from "../parts.js";
import { request } from "../server.js";
import { t } from "../language.js";
import { canPlay } from "./moves.js";
import { LAIZI_RANKS, OTHERS } from "./position.js";

const BOMB_CARDS = 4;

export const situation = ({ sizes, seen, known, landlord, laizi }) => ({
  game: "doudizhu",
  deal: OTHERS.map((seat) => `${seat}=${sizes[seat]}`).join(","),
  seen: seen.join(""),
  holds: known.length ? { [landlord]: known.join("") } : undefined,
  wild: laizi ?? undefined,
});

/** The library says what makes a play. */
export async function kindsOfPlay({ piles, laizi }, signal) {
  const body = { game: "doudizhu", cards: piles.myPlay.join(""), wild: laizi ?? undefined };
  return (await request("/page/plays", body, signal)).kinds;
}

/** The ranks that may yet be an opponent's bomb, in groups that have the same chance. */
function bombRanks({ unseen, known, laizi, opponents, sizes }) {
  if (opponents.every((seat) => sizes[seat] < BOMB_CARDS)) return [];
  const groups = new Map();
  for (const rank of LAIZI_RANKS) {
    const usable = unseen.filter((card) => card === rank || card === laizi);
    if (!unseen.includes(rank) || usable.length < BOMB_CARDS) continue;
    const likeness = [copiesOf(rank, unseen), copiesOf(rank, known), rank === laizi].join();
    groups.set(likeness, [...(groups.get(likeness) ?? []), rank]);
  }
  return [...groups.values()];
}

const bombOf = (rank, laizi) =>
  laizi && rank !== laizi
    ? `count('${rank}') >= 1 and count(rank == '${rank}' or wild) >= ${BOMB_CARDS}`
    : `count(rank == '${rank}' or wild) >= ${BOMB_CARDS}`;

/** Each chance has `left`, `right` and `against`: the chance for at least one opponent. */
export async function chances(position, signal) {
  const { opponents, piles, laizi, state } = position;
  const asked = [];

  function ask(question) {
    const options = { ...situation(position), question, exact: true };
    asked.push(options);
    return request("/api/odds", options, signal, { wild: t("Laizi (wild)"), holds: t("Face-up") });
  }

  async function chance(question) {
    const [each, either] = await Promise.all([
      ask(question),
      opponents.length > 1 && ask(`any(${question})`),
    ]);
    const seats = Object.fromEntries(each.answers.map((one) => [one.seat, one.probability]));
    const against = either ? either.answers[0].probability : seats[opponents[0]];
    return { ...seats, against };
  }

  /** A play with no figures has a `lack`, and leaves the bomb odds standing. */
  async function beaten() {
    if (!piles.myPlay.length) return { lack: "noPlayChosen" };
    if (!canPlay(position, piles.myPlay)) return { lack: "playNotHeld" };
    const kinds = await kindsOfPlay(position, signal);
    if (!kinds.length) return { lack: "noPlay" };
    const kind = kinds.includes(state.myKind) ? state.myKind : kinds[0];
    if (laizi && kind === "bomb") return { lack: "laiziBomb", kinds, kind };
    const named = kinds.length > 1 ? `, kind=${kind}` : "";
    return { ...(await chance(`beats('${piles.myPlay.join("")}'${named})`)), kinds, kind };
  }

  const [bombs, rocket, beats, ...ranks] = await Promise.all([
    chance("bombs >= 1"),
    chance("rocket"),
    beaten(),
    ...bombRanks(position).map(async (cards) => ({
      cards,
      ...(await chance(bombOf(cards[0], laizi))),
    })),
  ]);
  return { bombs, rocket, beats, ranks, commands: asked };
}
