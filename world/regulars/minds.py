"""How a regular chooses a move, knowing only what its own seat may know."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from world.regulars import sharp
from world.rules.games import craps, odinn, shock, tart


class Habits(NamedTuple):
    """A temper, as what it is content with in each game that has choices."""

    tarts: int  # Stakes set aside before it keeps them.
    line: int  # Stakes in its line bet.
    side_bets: tuple[craps.Spot, ...]
    ravens: int  # Ravens that make an unnamed hand worth a call. At 0, any hand is.
    raises: bool  # Bets on a named hand before calling.
    shock: shock.Hand  # The least hand that it keeps with a throw left.


HABITS = {
    "greedy": Habits(3, 3, (craps.Spot("hard", 8),), 3, True, (2, 1, 1)),
    "reckless": Habits(4, 5, (craps.Spot("next", 12), craps.Spot("hard", 4)), 3, True, (5, 1, 1)),
    "cautious": Habits(1, 1, (), 0, False, (6, 2, 1)),
    "steady": Habits(2, 2, (), 1, False, (6, 5, 1)),
}
# Craps leaves nothing to work out: the least bet on the line, and no side bet, loses least.
HABITS["sharp"] = HABITS["cautious"]

MOST_REROLLS = 3  # In a game of Odinn's Dice, for those who do not count the cost.
RAISES_UP_TO = 4  # Stakes in the pot for each player.
WHIM = 1 / 3  # The chance of a side bet, a raise, or keeping tarts sooner than usual.


def choose(
    temper: str, game_key: str, view: Any, seat: int, choices: list[str], rng: Random
) -> str:
    """A legal move. `choices` is the seat's, and is not empty."""
    if len(choices) == 1 or game_key not in _BY_HABIT:
        return choices[0]
    if temper == "sharp" and game_key in _BY_CALCULATION:
        return _BY_CALCULATION[game_key](view, seat)
    return _BY_HABIT[game_key](HABITS[temper], view, seat, rng) or choices[0]


def _craps(habits: Habits, view: craps.Craps, seat: int, rng: Random) -> str | None:
    if not view.down(seat, craps.LINE):
        for stakes in range(habits.line, 0, -1):
            if not craps.objection(view, seat, craps.LINE, stakes * view.stake):
                return craps.LINE.move(stakes * view.stake)
    for spot in habits.side_bets:
        allowed = not craps.objection(view, seat, spot, view.stake)
        if allowed and not view.down(seat, spot) and rng.random() < WHIM:
            return spot.move(view.stake)
    return None


def _tart(habits: Habits, view: tart.Tart, seat: int, rng: Random) -> str:
    if view.aside >= habits.tarts * view.stake or (view.aside and rng.random() < WHIM):
        return "keep"
    return f"call {rng.randint(1, 6)}"


def _odinn(habits: Habits, view: odinn.View, seat: int, rng: Random) -> str:
    hand = view.hands[seat] or ()
    if hand in odinn.NAMED_HANDS:
        small_pot = view.pot < RAISES_UP_TO * len(view.hands) * view.stake
        raises = habits.raises and small_pot and odinn.affords(view, seat, odinn.BET)
        return "bet" if raises and rng.random() < WHIM else "call"
    content = hand.count("raven") >= habits.ravens or len(view.rerolled[seat]) >= MOST_REROLLS
    if content or not odinn.affords(view, seat, odinn.REROLL_COST):
        return "call"
    ravens = ("raven",) * hand.count("raven")
    return next(move for move, kept in odinn.rerolls(hand).items() if kept == ravens)


def _shock(habits: Habits, view: shock.Shock, seat: int, rng: Random) -> str:
    rank = shock.rank(view.hand)
    losing = view.worst is not None and rank <= shock.rank(view.worst.hand)
    if not losing and rank >= shock.rank(habits.shock):
        return "keep"
    # Every Shock needs two ones, so hold as many ones as there are, and nothing else.
    for_ones = {
        move: len(way.kept)
        for move, way in shock.open_rethrows(view).items()
        if set(way.kept) <= {1}
    }
    return "keep" if view.hand == (1, 1, 1) else max(for_ones, key=for_ones.__getitem__)


_BY_HABIT: dict[str, Callable[[Habits, Any, int, Random], str | None]] = {
    "craps": _craps,
    "tart": _tart,
    "odinn": _odinn,
    "shock": _shock,
}
_BY_CALCULATION: dict[str, Callable[[Any, int], str]] = {
    "tart": sharp.tart_move,
    "odinn": sharp.odinn_move,
    "shock": sharp.shock_move,
}
