"""Getting the database and the world fit to play in, at every start of the Server."""

import time
from collections.abc import Callable

from server.boot import set_up_evennia


def prepare(say: Callable[[str], None]) -> None:
    """Call after `set_up_django`. Raises `server.problem.Problem` with words for the operator."""
    from django.core.management import call_command

    call_command("migrate", verbosity=0, skip_checks=True)
    set_up_evennia()
    _skip_stock_set_up()

    from world.atlas.builder import build

    build()


def _skip_stock_set_up() -> None:
    """Evennia's own first run would want a superuser, build Limbo and restart."""
    from evennia.server.models import ServerConfig

    for key, value in (("server_epoch", time.time()), ("last_initial_setup_step", "done")):
        if ServerConfig.objects.conf(key) is None:
            ServerConfig.objects.conf(key, value)
