"""Evennia's Server service, with a batched link to the Portal and the clock's heartbeat."""

from typing import Any

import evennia
from evennia.server.amp_client import AMPClientFactory, AMPServerClientProtocol
from evennia.server.service import EvenniaServerService
from twisted.application.internet import UNIXClient
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import LoopingCall

from server import link
from server.portal.sending import write_now

HEARTBEAT_SECONDS = 0.02
RETRY_SECONDS = 0.05


class PortalLink(link.Batched, AMPServerClientProtocol):
    def connectionMade(self) -> None:
        evennia.SESSION_HANDLER.outbox.portal = self
        super().connectionMade()

    def sendBox(self, box: Any) -> None:
        write_now(self.transport, box.serialize())

    def batch_received(self, packed: bytes) -> None:
        evennia.SESSION_HANDLER.receive(link.from_portal(packed))


class PortalFactory(AMPClientFactory):
    def buildProtocol(self, addr: object) -> PortalLink:
        # Evennia's factory ignores AMP_CLIENT_PROTOCOL_CLASS.
        self.server.amp_protocol = protocol = PortalLink()
        protocol.factory = self
        return protocol

    def clientConnectionFailed(self, connector: Any, reason: object) -> None:
        reactor.callLater(RETRY_SECONDS, connector.connect)  # type: ignore[attr-defined]

    def clientConnectionLost(self, connector: Any, reason: object) -> None:
        self.server.unlinked.callback(None)


class GameService(EvenniaServerService):
    def __init__(self) -> None:
        super().__init__()
        self.synced: Deferred[None] = Deferred()
        self.unlinked: Deferred[None] = Deferred()
        self._heartbeat = LoopingCall(self._beat)

    def register_amp(self) -> None:
        UNIXClient(link.SOCKET, PortalFactory(self)).setServiceParent(self)

    def run_init_hooks(self, mode: str) -> None:
        """Evennia's maintenance serves scripts, game time and idle limits, which are not used."""

    def at_post_portal_sync(self, mode: str) -> None:
        self._heartbeat.start(HEARTBEAT_SECONDS)
        self.synced.callback(None)

    def _beat(self) -> None:
        evennia.SESSION_HANDLER.guard.beat()

    def sign_off(self, *, reloading: bool) -> Deferred[None] | None:
        """Tell the Portal, and wait until that has been sent."""
        if self._heartbeat.running:
            self._heartbeat.stop()
        if self.amp_protocol is None or self.unlinked.called:
            return None
        evennia.SESSION_HANDLER.stop(reloading=reloading)
        self.amp_protocol.transport.loseConnection()
        return self.unlinked
