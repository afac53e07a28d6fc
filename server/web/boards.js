// What each game's `view` adds to the table: facts about the whole, and a note for each seat.

import { dice } from "./dice.js";
import { counted } from "./dom.js";

const round = (view) => ["Round", `${Math.min(view.round, view.rounds)} of ${view.rounds}`];

const SPOTS = {
  line: () => "the line",
  next: (number) => `${number}`,
  hard: (number) => `hard ${number}`,
};

const BOARDS = {
  trek: (view) => ({
    facts: [["Route", view.route]],
    note: (seat) => [counted(view.throws[seat], "throw")],
  }),

  goblin: (view) => ({
    facts: [],
    note: (seat) => (view.alive[seat] ? [] : ["fallen"]),
  }),

  bank: (view) => ({
    facts: [round(view), view.difficulty !== null && ["Difficulty", `${view.difficulty}`]],
    note: (seat) => (view.turn === null ? [] : [seat === view.round % 2 ? "the thief" : "the mark"]),
  }),

  craps: (view) => ({
    facts: [round(view), ["Point", `${view.point ?? "not set"}`]],
    note(seat) {
      const bets = view.bets.filter((bet) => bet.seat === seat);
      const down = bets.map(({ coins, spot }) => `${coins} on ${SPOTS[spot.kind](spot.number)}`);
      return [seat === 0 ? "the bank" : down.join(", ")];
    },
  }),

  tart: (view) => ({
    facts: [["Set aside", `${view.aside}`], ["Left to snatch", `${view.pot - view.aside}`]],
    note: () => [],
  }),

  odinn: (view) => ({
    facts: [],
    note(seat) {
      const hand = view.hands[seat];
      if (hand === null) return ["under the cup"];
      return hand.length ? [dice(hand)] : [];
    },
  }),

  shock: (view) => ({
    facts: [
      ["Round", `${view.round}`],
      ["Heap", counted(view.heap, "stone")],
      view.turn !== null && ["Throws", `${view.throws} of ${view.played[0]?.throws ?? 3}`],
    ],
    note(seat) {
      const hand = seat === view.turn ? view.hand : view.played.find((turn) => turn.seat === seat)?.hand;
      return [hand?.length ? dice(hand) : null, " ", counted(view.stones[seat], "stone")];
    },
  }),
};

/** A game that has not begun, or that has no board here, still gets the plain table. */
export function board({ game, view }) {
  if (!view || !(game in BOARDS)) return { facts: [], note: () => [] };
  const { facts, note } = BOARDS[game](view);
  return { facts: facts.filter(Boolean), note };
}
