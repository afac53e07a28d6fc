"""Every room of the world: the road from Therenborough to Shard, and the taverns beside it."""

import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct


class Furniture(Struct, frozen=True, forbid_unknown_fields=True):
    """Something to play on. Its name has no article."""

    name: str
    prose: str


class Place(Struct, frozen=True, forbid_unknown_fields=True):
    """A room. In `work`, `passing` and `failing`, `{name}` stands for the character."""

    key: str
    name: str
    area: str
    prose: str
    exits: dict[str, str]  # A direction, and the key of the place that it leads to.
    sights: dict[str, str]  # Things in the prose that can be looked at.
    station: int | None = None  # The index in ROUTE; None off the road.
    town: str = ""  # Only a tavern has one: where `coach` goes.
    town_names: tuple[str, ...] = ()  # Further words for `coach`, in lower case.
    tables: tuple[Furniture, ...] = ()
    work: tuple[str, ...] = ()
    coach: str = ""  # Told to someone who arrives by coach.
    passing: tuple[str, ...] = ()
    failing: tuple[str, ...] = ()


class _Road(Struct):
    places: tuple[Place, ...]


class _Taverns(Struct):
    places: tuple[Place, ...]
    backroom: str
    spare_tables: tuple[Furniture, ...]


def _read[T](name: str, shape: type[T]) -> T:
    return msgspec.convert(tomllib.loads(Path(__file__).with_name(name).read_text("ascii")), shape)


_taverns = _read("taverns.toml", _Taverns)

ROUTE: tuple[Place, ...] = _read("road.toml", _Road).places
"""The 17 stations in order, then the city of Shard."""

TAVERNS: tuple[Place, ...] = _taverns.places
PLACES: dict[str, Place] = {place.key: place for place in (*TAVERNS, *ROUTE)}
START: str = TAVERNS[0].key
BACKROOM_PROSE: str = _taverns.backroom
SPARE_TABLES: tuple[Furniture, ...] = _taverns.spare_tables
