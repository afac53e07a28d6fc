"""Having a data folder to oneself. The locks die with their holders, so none is ever stale."""

import fcntl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from server.problem import Problem

LAUNCHER_LOCK = "launcher.lock"
CHILDREN_LOCK = "children.lock"
ORPHANS_SECONDS = 30


@contextmanager
def sole_use(folder: Path) -> Iterator[int]:
    """Hold the folder, and yield a descriptor for child processes to inherit.

    Children stop by themselves when their launcher is killed. Since they hold the second lock
    until they have, the next launcher can wait for them.
    """
    with (folder / LAUNCHER_LOCK).open("a") as own, (folder / CHILDREN_LOCK).open("a") as shared:
        if not _take(own, seconds=1):
            raise Problem(f"A server is running in {folder}. Stop it first, with 'elanthia stop'.")
        if not _take(shared, seconds=ORPHANS_SECONDS):
            raise Problem(
                f"Processes of an earlier server have not stopped. End those that have "
                f"{shared.name} open ('fuser' lists them), and try again."
            )
        yield shared.fileno()


def wait_until_free(folder: Path) -> None:
    with (folder / LAUNCHER_LOCK).open("a") as lock:
        _take(lock, seconds=2)


def _take(file: IO[str], seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(0.02)
        else:
            return True
    return False
