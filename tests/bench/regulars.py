"""How each temper does against default moves and against random ones.

Run it with `python -m tests.bench.regulars [GAMES]`. It is seeded, so the figures repeat.
"""

import sys
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from world.regulars.minds import HABITS, choose
from world.rules.contract import PIPS, play
from world.rules.registry import GAMES
from world.rules.terms import agree

PLAYERS = (*sorted(HABITS), "default", "random")
Z_95 = 1.96


class Estimate(NamedTuple):
    mean: float
    margin: float  # Half the width of the 95% confidence interval.

    def __str__(self):
        return f"{self.mean:+.2f} +/- {self.margin:.2f}"


def move_of(player, game, state, seat, rng):
    choices = game.choices(state, seat)
    if player == "default":
        return choices[0]
    if player == "random":
        return rng.choice(choices)
    return choose(player, game.key, game.view(state, seat), seat, choices, rng)


def play_out(game, terms, players, rng):
    """Every position of one game, to its end."""
    state = game.start(terms, len(players))
    yield state
    while state.turn is not None:
        move = move_of(players[state.turn], game, state, state.turn, rng)
        state = play(game, state, state.turn, move, lambda n: tuple(rng.choices(PIPS, k=n))).state
        yield state


def mean_gain(key, player, rival, games, seats=2):
    """Coins gained in a game at the usual terms. The player takes each seat in turn."""
    game = GAMES[key]
    terms = agree(game)
    rng = Random(f"{key} {player} {rival} {seats}")
    open_seats = range(game.banked, seats)
    gains = []
    for number in range(games):
        seat = open_seats[number % len(open_seats)]
        players = [player if other == seat else rival for other in range(seats)]
        *_, end = play_out(game, terms, players, rng)
        gains.append(end.stacks[seat] - game.buy_in(terms, seat))
    return Estimate(fmean(gains), Z_95 * stdev(gains) / sqrt(games))


def main(games):
    print(f"| game | against | {' | '.join(PLAYERS)} |\n{'|---' * (len(PLAYERS) + 2)}|")
    rows = [(key, rival) for key in ("shock", "odinn", "tart") for rival in ("default", "random")]
    for key, rival in [*rows, ("craps", "the bank")]:
        cells = " | ".join(str(mean_gain(key, player, rival, games)) for player in PLAYERS)
        print(f"| {GAMES[key].name} | {rival} | {cells} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4000)
