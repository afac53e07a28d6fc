"""What the telling of every game provides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from world.rules.contract import Event
from world.text import Line

type Names = Sequence[str]
"""The players, by seat."""

type Events = Sequence[Event]
"""One move's events, less those that the reader may not know of."""


@dataclass(frozen=True, kw_only=True)
class Voice[V]:
    """Pure functions from a game's events, and from its view V, to lines."""

    pitch: str  # One line for the list of games.
    lesson: Sequence[Line]  # The rules, on one screen.
    opening: Callable[[V, Names], list[Line]]
    narrate: Callable[[Events, Names, int], list[Line]]  # The number rises by one each move.
    prompt: Callable[[V, int, Names], list[Line]]  # For the seat whose turn it is.
    board: Callable[[V, int | None, Names], list[Line]]  # For a seat, or for an onlooker.
    odds: Callable[[V, int | None, Names], list[Line]]
    afar: Callable[[Events, Names], list[Line]] = lambda events, names: []  # For other rooms.
