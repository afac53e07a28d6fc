"""The switchboard, as Evennia's Portal session handler."""

from django.conf import settings
from evennia.server.portal.portalsessionhandler import PortalSessionHandler
from twisted.internet import reactor

from server.portal.switchboard import Switchboard


class PortalSessions(Switchboard, PortalSessionHandler):
    """Evennia's handler keeps the Server's admin messages: logging in, syncing, disconnecting."""

    def __init__(self) -> None:
        super().__init__(settings.ELANTHIA, reactor)  # type: ignore[arg-type]
