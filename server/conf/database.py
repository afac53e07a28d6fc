"""Django's description of the database that the operator chose."""

from typing import Any

import dj_database_url

from server.config import Config

SQLITE_FILE = "elanthia.db"
# The Server waits on the reactor, so a locked database must turn into a refusal quickly.
LOCK_WAIT_SECONDS = 1


def database_settings(config: Config) -> dict[str, Any]:
    database: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(config.folder / SQLITE_FILE),
    }
    if config.database_url:
        database = dict(dj_database_url.parse(config.database_url))
    options = database.setdefault("OPTIONS", {})
    if database["ENGINE"].endswith("sqlite3"):
        options.update(
            init_command="PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            transaction_mode="IMMEDIATE",
            timeout=LOCK_WAIT_SECONDS,
        )
    else:
        options.setdefault("connect_timeout", 2)
        options.setdefault("options", f"-c lock_timeout={LOCK_WAIT_SECONDS}s")
    return database
