"""The two ends that a match can come to: paid out, or void and refunded."""

from functools import partial

from django.db import transaction

from world.atlas.places import ROUTE
from world.ledger import sql
from world.play import clock, farming, gmcp, output, presence, purses
from world.play.matches import telling, timing
from world.play.matches.match import Match, account_of, matches
from world.play.models import Player, Result, Standing, Status
from world.play.wagers import settling
from world.text import Kind, Line

ALL_GAMES = "all"


def route_board(route: object) -> str:
    return f"{route} route"


def pay_out(match: Match) -> None:
    """Part of the last move's transaction. Table stakes mean that it cannot be refused."""
    matches.save(match, Status.SETTLED)
    gains = {name: match.gain(number) for number, name in enumerate(match.names)}
    people = [seat.name for seat in match.seats if not seat.regular]
    Result.objects.bulk_create(
        Result(match_id=match.id, player_id=name, gain=gains[name], at=clock.now())
        for name in people
    )
    if match.game.walked:
        for seat in match.people:
            if not presence.find(seat.name):
                Player.objects.filter(name=seat.name).update(room=ROUTE[seat.stands].key)
    if match.for_fun:
        return
    for name, stack in zip(match.names, match.state.stacks, strict=True):
        purses.receive(name, match.account, stack, f"Stack back from {match.title}")
    farming.record(gains, farming.way_of(match))
    if len(match.seats) > 1:
        farming.count_day([seat.name for seat in match.people])
    for name in people:
        _add_to_standings(match, name, gains[name])


def _add_to_standings(match: Match, name: str, gain: int) -> None:
    for board in (ALL_GAMES, match.key):
        sql.write(
            "INSERT INTO play_standing (board, player_id, score) VALUES (%s, %s, %s) ON CONFLICT "
            "(board, player_id) DO UPDATE SET score = play_standing.score + excluded.score",
            board,
            name,
            gain,
        )
    number = match.seat_of(name)
    if match.game.walked and match.seats[number].stands == len(ROUTE) - 1:
        throws = match.state.throws[number]
        best, _ = Standing.objects.get_or_create(
            board=route_board(match.terms.rules["route"]),
            player_id=name,
            defaults={"score": throws},
        )
        Standing.objects.filter(pk=best.pk, score__gt=throws).update(score=throws)


def refund(number: int) -> None:
    """Void a match by its number alone, so that even an unreadable one gives its coins back."""
    with transaction.atomic():
        matches.discard(number)
        purses.refund(account_of(number), f"Refund from game {number}")
        settling.void_on_match(number)
        transaction.on_commit(partial(timing.stop, number))


def call_off(match: Match, why: str) -> None:
    with transaction.atomic():
        transaction.on_commit(partial(_tell_off, match, why))
        refund(match.id)


def _tell_off(match: Match, why: str) -> None:
    line = Line(f"{match.title} is off: {why}. Every stake goes back to its purse.", Kind.COINS)
    if match.for_fun:
        line = Line(f"{match.title} is off: {why}.")
    gone = presence.among(seat.name for seat in match.seats if seat.left)
    room = output.heeding(match.host, telling.bystanders(match))
    output.tell(match.audience() + room + gone, line)
    gmcp.send_gone(match, match.audience(), closed=True)
