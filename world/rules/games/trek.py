"""Elanthia Dice: a race from Therenborough to Shard, one obstacle at a time."""

from msgspec import Struct
from msgspec.structs import replace

from world.rules.conditions import Condition, read_condition
from world.rules.contract import Dice, Game, Outcome, State, Terms, Thrown, open_view
from world.rules.games.common import ROLL, Won, next_seat, nothing_after, only_roll, plus, put
from world.rules.terms import number_rule, staked, word_rule


class Station(Struct, frozen=True):
    name: str
    short: bool  # Its obstacle is on the short route too.
    test: Condition
    phrase: str  # What passes, as in "9 or less".


def _station(name: str, phrase: str, *, short: bool = True) -> Station:
    test = read_condition(phrase)
    if test is None:
        raise ValueError(f"{name} has no readable test")
    return Station(name, short, test, phrase)


STATIONS = (
    _station("Therenborough", "9 or less"),
    _station("Road to Langen", "not doubles"),
    _station("Langenfirth", "2 or 3", short=False),
    _station("Riverhaven", "11 or 12"),
    _station("Northern Ferry", "9 or more"),
    _station("Road to Dirge", "6 or more", short=False),
    _station("Waterfall", "an even total"),
    _station("Road to Kaerna", "not doubles", short=False),
    _station("Road to Arthe", "an even total"),
    _station("Road to Crossing", "4 or more"),
    _station("Southern Ferry", "8 or more"),
    _station("Road to Leth", "doubles"),
    _station("Leth", "not doubles", short=False),
    _station("Road to the Gondola", "6 or more"),
    _station("Gondola", "4 or less"),
    _station("Platform", "10 or more", short=False),
    _station("Road to Shard", "7 or more"),
)
THROUGH = len(STATIONS)


class Trek(State, frozen=True, kw_only=True):
    stake: int
    route: str
    at: tuple[int, ...]  # For each seat, the station whose obstacle is next, or THROUGH.
    throws: tuple[int, ...]
    tries: tuple[int, ...]  # Failed throws against the present obstacle.


class Tried(Thrown, frozen=True):
    """A throw against an obstacle."""

    station: int
    passed: bool
    at: int  # The station whose obstacle is next for this racer now.
    throws: int  # This racer's throws so far, with this one.
    tries: int  # Those of them that were made against this obstacle.


def obstacles(route: str, at: int = 0) -> list[int]:
    """The stations, from `at` on, where a racer must throw."""
    return [index for index in range(at, THROUGH) if route == "full" or STATIONS[index].short]


def buy_in(terms: Terms, seat: int) -> int:
    return staked(terms, "ante")


def start(terms: Terms, seats: int) -> Trek:
    zeros = (0,) * seats
    return Trek(
        stacks=zeros,
        pot=buy_in(terms, 0) * seats,
        turn=0,
        stake=terms.stake,
        route=str(terms.rules["route"]),
        at=zeros,
        throws=zeros,
        tries=zeros,
    )


def apply(state: Trek, seat: int, verb: str, words: list[str], dice: Dice) -> Outcome[Trek]:
    nothing_after(verb, words)
    faces = dice(2)
    station = state.at[seat]
    passed = STATIONS[station].test.holds(faces)
    at = min(obstacles(state.route, station + 1), default=THROUGH) if passed else station
    tried = Tried(seat, faces, station, passed, at, state.throws[seat] + 1, state.tries[seat] + 1)
    state = replace(
        state,
        turn=next_seat(seat, len(state.at)),
        at=put(state.at, seat, at),
        throws=put(state.throws, seat, tried.throws),
        tries=put(state.tries, seat, 0 if passed else tried.tries),
    )
    if at < THROUGH:
        return Outcome(state, (tried,), verb)
    over = replace(state, stacks=plus(state.stacks, seat, state.pot), pot=0, turn=None)
    return Outcome(over, (tried, Won(seat, state.pot)), verb)


GAME: Game[Trek, Trek] = Game(
    key="trek",
    name="Elanthia Dice",
    other_names=("race",),
    fewest=1,
    most=100,
    house_rules=(
        word_rule("route", ("full", "short"), "all 17 obstacles, or only 12"),
        number_rule("ante", 10, "what each racer puts into the pot"),
    ),
    verbs=ROLL,
    walked=True,
    state_type=Trek,
    buy_in=buy_in,
    start=start,
    apply=apply,
    choices=only_roll,
    view=open_view,
)
