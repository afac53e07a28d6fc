"""A real server, run by the real launcher, and a telnet client to play on it."""

from tests.e2e.harness.client import PASSWORD, Client, unique_name
from tests.e2e.harness.server import Server

__all__ = ["PASSWORD", "Client", "Server", "unique_name"]
