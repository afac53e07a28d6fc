"""Ways out of rooms."""

from evennia.objects.objects import DefaultExit

OPPOSITES = {
    "north": "south",
    "east": "west",
    "northeast": "southwest",
    "northwest": "southeast",
    "up": "down",
    "in": "out",
}
OPPOSITES |= {back: way for way, back in OPPOSITES.items()}


def short_form(direction: str) -> str:
    """
    >>> short_form("south"), short_form("northeast"), short_form("out")
    ('s', 'ne', 'out')
    """
    if direction in ("in", "out"):
        return direction
    return direction[0] + direction[5:6]


class Exit(DefaultExit):
    """It carries no command of its own: the player's one 'go' command finds it by name."""

    def at_init(self) -> None:
        """Evennia would build a command set here, only to empty it."""

    def at_cmdset_get(self, **kwargs: object) -> None:
        """No commands."""
