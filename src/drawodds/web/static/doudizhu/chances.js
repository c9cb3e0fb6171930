// The questions that a complete position puts to the library, and their answers.

import { request } from "../server.js";
import { t } from "../language.js";
import { canPlay } from "./moves.js";
import { OTHERS } from "./position.js";

export const situation = ({ sizes, seen, known, landlord, laizi }) => ({
  game: "doudizhu",
  deal: OTHERS.map((seat) => `${seat}=${sizes[seat]}`).join(","),
  seen: seen.join(""),
  holds: known.length ? { [landlord]: known.join("") } : undefined,
  wild: laizi ?? undefined,
});

/** The library says which `kinds` of play my chosen cards make, and which of them are `unranked`. */
export function kindsOfPlay({ piles, laizi }, signal) {
  const body = { game: "doudizhu", cards: piles.myPlay.join(""), wild: laizi ?? undefined };
  return request("/page/plays", body, signal);
}

/** Each chance has `left`, `right` and `against`: the chance for at least one opponent. */
export async function chances(position, signal) {
  const { opponents, piles, state } = position;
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
    const { kinds, unranked } = await kindsOfPlay(position, signal);
    if (!kinds.length) return { lack: "noPlay" };
    const kind = kinds.includes(state.myKind) ? state.myKind : kinds[0];
    if (unranked.includes(kind)) return { lack: "laiziBomb", kinds, kind };
    const named = kinds.length > 1 ? `, kind=${kind}` : "";
    return { ...(await chance(`beats('${piles.myPlay.join("")}'${named})`)), kinds, kind };
  }

  /** The ranks that may yet be a bomb, in groups that have the same chance. */
  async function bombsByRank() {
    const { game, wild } = situation(position);
    const body = { game, unseen: position.unseen.join(""), known: position.known.join(""), wild };
    const { groups } = await request("/page/bombs", body, signal);
    return Promise.all(groups.map(async ({ cards, question }) => ({ cards, ...(await chance(question)) })));
  }

  const [bombs, rocket, beats, ranks] = await Promise.all([
    chance("bombs >= 1"),
    chance("rocket"),
    beaten(),
    bombsByRank(),
  ]);
  return { bombs, rocket, beats, ranks, commands: asked };
}
