"""Every game that can be played, and finding one by name."""

import re

from world.rules.contract import AnyGame
from world.rules.games import bank, craps, goblin, odinn, shock, tart, trek
from world.rules.refusal import Refusal
from world.text import listed

GAMES: dict[str, AnyGame] = {
    game.key: game
    for game in (trek.GAME, goblin.GAME, bank.GAME, craps.GAME, tart.GAME, odinn.GAME, shock.GAME)
}


def find_game(text: str) -> AnyGame:
    """The game with this key or name, or the only one with a name or a word that starts so.

    >>> find_game("ODINNS dice").key, find_game("gob").key, find_game("greed").key
    ('odinn', 'goblin', 'tart')
    """
    asked = _simplified(text)
    found = _having(f"\n{asked}\n") or _having(f"\n{asked}") or _having(f" {asked}")
    if not asked or not found:
        raise Refusal(f"There is no such game. The games are {listed(list(GAMES))}.")
    if len(found) > 1:
        raise Refusal(f"Which game do you mean: {listed([game.key for game in found], 'or')}?")
    return found[0]


def _having(part: str) -> list[AnyGame]:
    """The games whose names, each set between newlines, hold this text."""
    return [
        game
        for game in GAMES.values()
        if any(part in f"\n{_simplified(n)}\n" for n in (game.key, game.name, *game.other_names))
    ]


def _simplified(name: str) -> str:
    words = re.sub("['\"`\u2019]", "", name.lower()).replace("-", " ").split()
    return " ".join(word for word in words if word != "the")
