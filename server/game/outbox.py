"""What the Server has to tell the Portal, gathered into one batch for each turn of the reactor."""

from collections.abc import Sequence
from typing import Any

from server import link
from world.text import Line


class Outbox:
    def __init__(self, reactor: Any) -> None:
        self.portal: Any = None  # The AMP connection, once there is one.
        self._reactor = reactor
        self._messages: list[link.Message] = []
        self._flush_due = False

    def put(self, message: link.Message) -> None:
        self._messages.append(message)
        if not self._flush_due:
            self._flush_due = True
            self._reactor.callLater(0, self.flush)

    def show(self, sessions: Sequence[int], lines: Sequence[Line]) -> None:
        self.put(link.Show(sessions, lines))

    def data(self, sessions: Sequence[int], package: str, body: bytes) -> None:
        self.put(link.Data(sessions, package, body))

    def hold(self) -> None:
        """The caller will flush, so no timer is needed."""
        self._flush_due = True

    def flush(self) -> None:
        messages, self._messages, self._flush_due = self._messages, [], False
        if messages and self.portal:
            link.send_batch(self.portal, messages)
