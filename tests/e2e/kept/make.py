"""Keep a data folder of the present format, with a game and a wager open, for test_upgrades.py.

The database is kept as SQL, which a reader and git can both follow.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from server.config import FORMAT
from tests.e2e.harness import Server, scenes

A_CENTURY_IN_HOURS = 876_000

if __name__ == "__main__":
    kept = Path(__file__).with_name(f"format-{FORMAT}")
    kept.mkdir()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch, "data"), database_url="", wager_hours=A_CENTURY_IN_HOURS) as server,
    ):
        ann, bo = server.start().player("Ann"), server.player("Bo")
        scenes.give(ann, bo, 7)
        scenes.agree_wager(ann, bo)
        scenes.begin_game(ann, bo)
        server.stop()
        for name in ("format", "elanthia.toml"):
            shutil.copyfile(server.data / name, kept / name)
        with closing(sqlite3.connect(server.data / "elanthia.db")) as database:
            (kept / "elanthia.sql").write_text("\n".join(database.iterdump()) + "\n")
