"""Backups. Each is one SQLite file, whichever engine the game runs on.

Run as a module, this takes the daily backup for the supervisor.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import batched, count
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import Error, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from server import schema
from server.boot import set_up_django
from server.conf.database import sqlite_settings
from server.config import FORMAT, Config, handed_over
from server.problem import Problem

ROWS_AT_ONCE = 2000


def back_up(database: Database, path: Path) -> None:
    """Write the game as it is at one instant. The file appears whole or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.touch(mode=0o600)
        if database.vendor == "sqlite":
            copy_sqlite(Path(database.settings_dict["NAME"]), draft)
        else:
            _export(database, draft)
        with closing(sqlite3.connect(draft)) as copy:
            copy.executescript(f"PRAGMA journal_mode=DELETE; PRAGMA user_version={FORMAT}")
        draft.replace(path)
    except (OSError, sqlite3.Error, Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Problem(f"Could not write the backup {path}: {cause}.") from error
    finally:
        remove_sqlite(draft)


def new_backup_path(config: Config, kind: str) -> Path:
    """An unused name in the data folder's backups/. Those of one kind sort by age."""
    config.backups.mkdir(exist_ok=True)
    seconds = count(int(time.time()))
    stamps = (time.strftime("%Y%m%d-%H%M%S", time.gmtime(second)) for second in seconds)
    paths = (config.backups / f"{kind}-{stamp}.db" for stamp in stamps)
    return next(path for path in paths if not path.exists())


def keep_backup(database: Database, config: Config, kind: str) -> Path:
    """Back up into the data folder, and drop the oldest of this kind beyond `backups_kept`."""
    for interrupted in config.backups.glob(f".{kind}-*.part*"):
        interrupted.unlink()
    path = new_backup_path(config, kind)
    back_up(database, path)
    older = sorted(set(config.backups.glob(f"{kind}-????????-??????.db")) - {path}, reverse=True)
    for old in older[max(config.backups_kept - 1, 0) :]:
        old.unlink()
    return path


def copy_sqlite(source: Path, target: Path) -> None:
    """Copy in one step, which reads one snapshot and writes one transaction."""
    with (
        closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode=ro", uri=True)) as original,
        closing(sqlite3.connect(target)) as copy,
    ):
        original.backup(copy)


def sqlite_files(path: Path) -> list[Path]:
    """Those of an SQLite database's files that exist."""
    files = (path.with_name(path.name + suffix) for suffix in ("", "-wal", "-shm", "-journal"))
    return [file for file in files if file.exists()]


def remove_sqlite(path: Path) -> None:
    for file in sqlite_files(path):
        file.unlink()


@contextmanager
def other_database(settings: dict[str, Any]) -> Iterator[Database]:
    """A connection beside the default one."""
    alias = f"other{len(connections.settings)}"
    connections.settings[alias] = connections.configure_settings({"default": settings})["default"]
    try:
        yield connections[alias]
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def copy_rows(source: Database, target: Database) -> None:
    """Replace the target's rows with the source's. Both have had the same migrations."""
    state = schema.state_after(source, schema.applied(source))
    everything = state.apps.get_models(include_auto_created=True)
    models = [model for model in everything if not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    target.ops.execute_sql_flush(target.ops.sql_flush(no_style(), tables))
    with target.cursor() as cursor:
        for model in models:
            # Plain inserts, since the ORM's would stamp the present time on auto_now fields.
            fields = model._meta.concrete_fields
            quote = target.ops.quote_name
            insert = (
                f"INSERT INTO {quote(model._meta.db_table)} "
                f"({', '.join(quote(str(field.column)) for field in fields)}) "
                f"VALUES ({', '.join('%s' for _ in fields)})"
            )
            rows = model._base_manager.using(source.alias).order_by("pk")
            values = rows.values_list(*(field.attname for field in fields))
            prepared = (
                [field.get_db_prep_save(v, target) for field, v in zip(fields, row, strict=True)]
                for row in values.iterator(ROWS_AT_ONCE)
            )
            for batch in batched(prepared, ROWS_AT_ONCE):
                cursor.executemany(insert, batch)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _export(postgres: Database, path: Path) -> None:
    with transaction.atomic(using=postgres.alias), other_database(sqlite_settings(path)) as copy:
        postgres.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        schema.refuse_newer(postgres, "The database")
        with schema.all_or_nothing(copy):
            schema.apply(copy, schema.applied(postgres))
            copy_rows(postgres, copy)


if __name__ == "__main__":
    os.nice(10)
    set_up_django()
    try:
        print("say Backed up to", keep_backup(connections["default"], handed_over(), "daily"))
    except Problem as problem:
        sys.exit(str(problem))
