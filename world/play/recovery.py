"""Picking up the open matches and wagers: at each start, and after anything has gone wrong."""

import logging

from django.conf import settings
from django.db import transaction

from world.play import clock, purses
from world.play.matches import engine, lobby, settlement, timing
from world.play.matches.match import matches
from world.play.wagers import running
from world.play.wagers.wager import account_of, wagers

_log = logging.getLogger(__name__)


def resume(*, fresh_time: bool = True) -> bool:
    """Read what is open from the database, which is the truth, and set its clocks.

    Returns whether all of it could be read. What could not has been refunded.
    """
    known = {match.id: (match.begun, match.moves) for match in matches.all()}
    whole = _load()
    for match in matches.all():
        goes_on = not fresh_time and known.get(match.id) == (match.begun, match.moves)
        if not match.begun:
            if not goes_on or clock.seconds_left(timing.alarm_keys(match.id)[1]) is None:
                lobby.start_clock(match)
        elif goes_on and timing.seconds_left(match):
            engine.wind(match)
        else:
            engine.start_turn(match)
    for wager in wagers.all():
        grace = fresh_time or clock.seconds_left(wager.account) is None
        running.wind(wager, at_least=settings.ELANTHIA.turn_seconds if grace else 0)
    return whole


def _load() -> bool:
    bad_wagers, bad_matches = wagers.load(), matches.load()
    for number, error in bad_wagers.items():
        _log.error("Wager %d cannot be read (%s), so it is refunded.", number, error)
        with transaction.atomic():
            wagers.discard(number)
            purses.refund(account_of(number), f"Refund of wager {number}")
    for number, error in bad_matches.items():
        _log.error("Game %d cannot be read (%s), so it is refunded.", number, error)
        settlement.refund(number)
    return not (bad_wagers or bad_matches)


def refund_open_games() -> int:
    """For a restored backup, whose games may since have ended and made their seeds public."""
    _load()
    games = matches.all()
    for match in games:
        settlement.refund(match.id)
    return len(games)
