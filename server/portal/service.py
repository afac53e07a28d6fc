"""The ports that the Portal listens on."""

import time
from pathlib import Path
from typing import Any

import evennia
from django.conf import settings
from evennia.server.portal.amp_server import AMPServerFactory
from evennia.server.portal.service import EvenniaPortalService
from twisted.application import internet
from twisted.application.service import MultiService
from twisted.internet import reactor
from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater

from server import link
from server.portal.listener import Certificate, TelnetFactory
from server.portal.web import make_site

BACKLOG = 1024  # Everybody reconnects at once after an outage.
FAREWELL_SECONDS = 0.1  # For the last words to be written before the reactor drops the sockets.


class PortalService(EvenniaPortalService):
    def privilegedStartService(self) -> None:
        """In place of Evennia's, which also tends the database and stops the Server."""
        self.start_time = time.time()
        config, sessions = settings.ELANTHIA, evennia.PORTAL_SESSION_HANDLER
        where = {"interface": config.listen, "backlog": BACKLOG}
        self.addService(internet.TCPServer(config.port, TelnetFactory(sessions), **where))
        self.addService(internet.TCPServer(config.web_port, make_site(sessions), **where))
        if config.tls_certificate or config.tls_key:
            factory, certificate = TelnetFactory(sessions, "telnet/ssl"), Certificate(config)
            self.addService(internet.SSLServer(config.tls_port, factory, certificate, **where))
        MultiService.privilegedStartService(self)
        # Last, so that a Portal which finds its ports taken leaves their owner's socket alone.
        Path(link.SOCKET).unlink(missing_ok=True)
        socket = internet.UNIXServer(link.SOCKET, AMPServerFactory(self), mode=0o600)
        socket.privilegedStartService()
        self.addService(socket)

    def stopService(self) -> Deferred[Any]:
        stopped = super().stopService()
        evennia.PORTAL_SESSION_HANDLER.shut_down()
        return deferLater(reactor, FAREWELL_SECONDS, lambda: stopped)  # type: ignore[arg-type]
