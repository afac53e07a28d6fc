"""How `stop`, `reload` and `status` reach a supervisor: a socket in its own data folder."""

import contextlib
import socket
from pathlib import Path

import msgspec

from server.problem import Problem

SOCKET = "control.sock"


class Reply(msgspec.Struct):
    ok: bool
    text: str


def ask(folder: Path, request: str) -> str:
    """Send one word, and wait until the supervisor has acted on it."""
    with socket.socket(socket.AF_UNIX) as connection:
        try:
            # A socket's whole path may be only about 100 bytes long.
            with contextlib.chdir(folder):
                connection.connect(SOCKET)
        except (FileNotFoundError, ConnectionRefusedError):
            raise Problem(f"The server of {folder} is not running.") from None
        try:
            connection.sendall(f"{request}\n".encode())
            with connection.makefile("rb") as replies:
                reply = msgspec.json.decode(replies.read(), type=Reply)
        except (ConnectionError, msgspec.DecodeError):
            raise Problem("The server stopped before it answered.") from None
    if not reply.ok:
        raise Problem(reply.text)
    return reply.text
