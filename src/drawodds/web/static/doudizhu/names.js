// The words for this view's cards and seats.

import { t } from "../language.js";
import { JOKERS, roleOf } from "./position.js";

export const say = (key, values) => t(`counter.${key}`, values);

export const rankName = (rank) => (JOKERS.includes(rank) ? say(rank) : rank.replace("T", "10"));

export const cardNames = (cards) => cards.map(rankName).join(" ");

export const cardClass = (rank) =>
  `card${JOKERS.includes(rank) ? " joker" : ""}${rank === "D" ? " red" : ""}`;

export const seatTitle = (position, seat) =>
  position.landlord
    ? say("seatAs", { seat: say(seat), role: say(roleOf(position, seat)) })
    : say(seat);
