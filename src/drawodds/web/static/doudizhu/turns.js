// @ts-check
// Whose turn it is, and what is on the table. A turn is written `left=99:pair`, or `left=pass`.
// Where the order was lost, `left=leads` or any play finds it again, and `me=unknown` loses it.

/**
 * @typedef {object} Turn
 * @property {string} seat
 * @property {string} cards
 * @property {string} [kind] if it was chosen
 * @property {Turn | null} [over] the play that it had to beat
 */
/**
 * `begun` are the cards so far of a turn that is not over.
 * @typedef {{ turn: string, table: Turn | null, begun: string[] }} Order
 */

export const [PASS, LEADS, UNKNOWN] = ["pass", "leads", "unknown"];
const TURN = /^(left|me|right)=(pass|leads|unknown|[2-9TJQKAXD]+)(?::(\w+))?$/;

/** @type {(text: string) => Turn | null} */
export function readTurn(text) {
  const [, seat, cards, kind] = TURN.exec(text) ?? [];
  return seat ? { seat, cards, kind } : null;
}

/** @param {Turn} turn As the library's `beat` has it, after the seat. */
export const playText = ({ cards, kind }) => (kind && cards !== PASS ? `${cards}:${kind}` : cards);

/** @param {Turn} turn */
export const turnText = (turn) => `${turn.seat}=${playText(turn)}`;

/** @type {(seats: string[], first: string) => string[]} */
export const rotated = (seats, first) =>
  seats.map((_, step) => seats[(seats.indexOf(first) + step) % seats.length]);

/** @type {(turn: string, table?: Turn | null) => Order} */
export const toMove = (turn, table = null) => ({ turn, table, begun: [] });

/** @type {(order: Order | null, made: Turn, seats: string[]) => Order | null} null if unknown */
export function after(order, made, seats) {
  const { seat, cards } = made;
  const next = rotated(seats, seat)[1];
  const table = order?.turn === seat ? order.table : null;
  if (cards === UNKNOWN) return null;
  if (cards === LEADS) return toMove(seat);
  if (cards !== PASS) return toMove(next, { ...made, over: table });
  if (!table || order?.begun.length) return null;
  return toMove(next, table.seat === next ? null : table);
}
