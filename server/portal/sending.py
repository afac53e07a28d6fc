"""Writing to a socket without first asking the reactor whether it is writable."""

from typing import Any

from twisted.internet import tcp


def write_now(transport: Any, data: bytes) -> None:
    """Like `transport.write`, which takes three system calls and a turn of the reactor.

    A socket nearly always has room. Whatever it does not take, and any error, is left to Twisted.
    """
    if _has_nothing_waiting(transport):
        sent = transport.writeSomeData(data)
        if sent == len(data):
            return
        if isinstance(sent, int):
            data = data[sent:]
    transport.write(data)


def _has_nothing_waiting(transport: Any) -> bool:
    if not isinstance(transport, tcp.Connection) or transport.TLS or not transport.connected:
        return False
    return not (transport.dataBuffer or transport._tempDataLen)
