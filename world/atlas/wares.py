"""The sets of dice that can be bought. No set changes the odds."""

import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct


class DiceSet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    key: str
    name: str  # Has no article, and ends in "dice".
    prose: str
    price: int
    count: int
    faces: tuple[str, ...] = ()  # The names of faces 1 to 6; empty for plain pips.
    sound: str  # A sentence, told when the set is shaken.


_data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("ascii"))

DICE_SETS: dict[str, DiceSet] = {
    each.key: each for each in msgspec.convert(_data["sets"], list[DiceSet])
}
STARTER: DiceSet = DICE_SETS["bone"]
