"""The moves of a regular who works out the odds."""

from world.rules.games import odinn, shock, tart
from world.rules.odds.odinn import winning_chance
from world.rules.odds.shock import best_plan, chances_against
from world.rules.odds.tart import another_call

# What the loser of a round of Shock is taken to get from hands that are yet to be thrown.
LIKELY_STONES = 4


def tart_move(view: tart.Tart, seat: int) -> str:
    """Every number is as good as any other, so the pot picks one."""
    return f"call {view.left % 6 + 1}" if another_call(view).gain > 0 else "keep"


def odinn_move(view: odinn.View, seat: int) -> str:
    """The call or the reroll with the highest mean gain, if a call were to follow at once."""
    if not odinn.affords(view, seat, odinn.REROLL_COST):
        return "call"
    pot = view.pot + odinn.CALL * view.stake * len(view.hands)
    cost = odinn.REROLL_COST * view.stake
    gains = {"call": winning_chance(view, seat) * pot}
    for move, kept in odinn.rerolls(view.hands[seat] or ()).items():
        gains[move] = winning_chance(view, seat, kept) * (pot + cost) - cost
    return max(gains, key=gains.__getitem__)


def shock_move(view: shock.Shock, seat: int) -> str:
    """The move that does best for this round's stones, over every fall of the throws left."""
    best, worst = view.best, view.worst
    later = len(view.order) - len(view.played) - 1
    at_stake = max(shock.worth(best.hand) if best else 0, LIKELY_STONES if later else 0)

    def payoff(hand: shock.Hand, unused: int) -> float:
        allowed = view.allowed if view.played else view.allowed - unused
        beaten = float(chances_against(hand, view.sixes)[allowed]) if later else 0.0
        rank = shock.rank(hand)
        loses = 0.0 if worst and rank > shock.rank(worst.hand) else beaten**later
        leads = 0.0 if best and rank <= shock.rank(best.hand) else (1 - beaten) ** later
        return leads * _gain_by_leading(view, seat, hand) - loses * at_stake

    return best_plan(view, payoff).move


def _gain_by_leading(view: shock.Shock, seat: int, hand: shock.Hand) -> float:
    """The final sheds the leader's own stones. The prelude only spreads the heap among rivals."""
    if view.heap:
        return min(shock.worth(hand), view.heap) / (len(view.order) - 1)
    return min(shock.worth(hand), view.stones[seat])
