"""Accounting for every coin: the ledger against itself, and against the games and wagers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection

from world.ledger import audit as books
from world.ledger.models import MINT, Transfer
from world.play import history, purses
from world.play.matches.match import Match, matches
from world.play.models import Player, Result, Status, Stored, StoredMatch, StoredWager
from world.play.shelf import Unreadable
from world.play.wagers.wager import Wager, wagers
from world.rules.records import BadRecord, replay

type Owed = dict[str, int]
"""By name: what a player should have put into an account, less what they should have had back."""


class Audit(NamedTuple):
    report: list[str]
    faults: list[str]


def audit() -> Audit:
    with _snapshot():
        balances = books.balances()
        faults = [*books.faults(balances), *_purse_faults(balances), *_stake_faults()]
    return Audit(_report(balances), faults)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read one moment of the database, without the write lock that `atomic` would take."""
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _report(balances: dict[str, int]) -> list[str]:
    regulars = {
        purses.account(name)
        for name in Player.objects.filter(regular=True).values_list("name", flat=True)
    }
    places = {"purse": "in players' purses", "game": "held in games", "wager": "held in wagers"}
    rows: Counter[str] = Counter()
    for key, balance in sorted(balances.items()):
        kind, _, name = key.partition(":")
        if key.startswith(MINT):
            rows[f"entered as {name}"] -= balance
        elif key in regulars:
            rows["in the purses of the regulars and the bookmaker"] += balance
        else:
            rows[places.get(kind, f"left the game, spent on {name}")] += balance
    entered = -sum(balance for key, balance in balances.items() if key.startswith(MINT))
    return [
        *(f"{total:>14,} {what}" for what, total in sorted(rows.items())),
        f"{entered:,} coins entered, and {entered + sum(balances.values()):,} are accounted for.",
    ]


def _purse_faults(balances: dict[str, int]) -> Iterator[str]:
    owned = {purses.account(name) for name in Player.objects.values_list("name", flat=True)}
    for key in balances:
        if key.startswith(purses.PURSE) and key not in owned:
            yield f"{key} belongs to no player."


def _stake_faults() -> Iterator[str]:
    paid: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for source, target, amount in Transfer.objects.values_list(
        "source", "target", "amount"
    ).iterator():
        if target.startswith(("game:", "wager:")):
            paid[target][source.removeprefix(purses.PURSE)] += amount
        if source.startswith(("game:", "wager:")):
            paid[source][target.removeprefix(purses.PURSE)] -= amount
    results: defaultdict[int, dict[str, int]] = defaultdict(dict)
    for number, name, gain in Result.objects.values_list("match", "player", "gain").iterator():
        results[number][name] = gain

    for kind, model in (("game", StoredMatch), ("wager", StoredWager)):
        for row in model.objects.order_by("pk").iterator():
            account = f"{kind}:{row.pk}"
            actual = _without_zeros(paid.pop(account, {}))
            try:
                owed = _owed(row, results.pop(row.pk, {}) if kind == "game" else {})
            except (Unreadable, BadRecord, IndexError) as error:
                yield f"{account} is damaged: {error}"
                continue
            if actual != _without_zeros(owed):
                yield f"{account} should have had {owed} from its players, but had {actual}."
    yield from (f"{account} has transfers but does not exist." for account in paid)
    yield from (f"game:{number} has results but does not exist." for number in results)


def _without_zeros(amounts: dict[str, int]) -> dict[str, int]:
    return {name: amount for name, amount in amounts.items() if amount}


def _owed(row: Stored, results: dict[str, int]) -> Owed:
    if row.status == Status.VOID:
        return {}
    if isinstance(row, StoredWager):
        return _owed_to_wager(wagers.read(row), row.status == Status.SETTLED)
    match = matches.read(row)
    if match.over != (row.status == Status.SETTLED):
        raise Unreadable("its status does not fit its state")
    return _owed_to_match(match, results)


def _owed_to_wager(wager: Wager, settled: bool) -> Owed:
    stakes = wager.stakes
    if settled != (wager.winner in stakes):
        raise Unreadable("its status does not fit its winner")
    if settled:
        stakes[wager.winner] -= sum(stakes.values())
    return stakes


def _owed_to_match(match: Match, results: dict[str, int]) -> Owed:
    moves = history.moves_of(match)
    if [move.number for move in moves] != list(range(1, match.moves + 1)):
        raise Unreadable("a move is missing or out of place")
    if match.begun and replay(history.record(match, moves)).state != match.state:
        raise Unreadable("its moves do not lead to its state")
    owed = {seat.name: seat.brought for seat in match.seats}
    if match.over:
        owed = {name: -match.gain(number) for number, name in enumerate(match.names)}
    people = [seat.name for seat in match.seats if match.over and not seat.regular]
    if results != {name: -owed[name] for name in people}:
        raise Unreadable("its results do not fit its state")
    return {} if match.for_fun else owed
