"""The Portal's end of the link to the Server."""

from collections.abc import Sequence
from typing import Any

import evennia
from evennia.server.portal import amp
from evennia.server.portal.amp_server import AMPServerProtocol
from twisted.python.failure import Failure

from server import link
from server.portal.client import Client
from server.portal.sending import write_now
from server.portal.switchboard import Switchboard


class ServerLink(link.Batched, AMPServerProtocol):
    @property
    def sessions(self) -> Switchboard:
        return evennia.PORTAL_SESSION_HANDLER

    def batch_received(self, packed: bytes) -> None:
        self.sessions.deliver(link.from_server(packed))

    def send_batch(self, messages: Sequence[link.ToServer]) -> None:
        link.send_batch(self, messages)

    def sendBox(self, box: Any) -> None:
        write_now(self.transport, box.serialize())

    def client_connected(self, client: Client) -> None:
        self.send_AdminPortal2Server(client, amp.PCONN, sessiondata=client.get_sync_data())

    def client_changed(self, client: Client) -> None:
        # Only the flags: the rest could undo a login whose SLOGIN is still on its way here.
        changes = {"sessid": client.sessid, "protocol_flags": client.protocol_flags}
        self.send_AdminPortal2Server(client, amp.PCONNSYNC, sessiondata=changes)

    def client_left(self, client: Client) -> None:
        self.send_AdminPortal2Server(client, amp.PDISCONN)

    def send_AdminPortal2Server(self, session: Any, operation: str = "", **kwargs: Any) -> Any:
        sent = super().send_AdminPortal2Server(session, operation, **kwargs)
        if operation == amp.PSYNC:
            self.sessions.server_linked(self)
        return sent

    def connectionLost(self, reason: Failure) -> None:
        super().connectionLost(reason)
        self.sessions.server_lost(self)
