"""Accepting telnet connections: in the clear, over TLS, or through a proxy."""

import re
import socket
from typing import Any

from twisted.internet.base import DelayedCall
from twisted.internet.interfaces import IHalfCloseableProtocol
from twisted.internet.protocol import Protocol, ServerFactory, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer  # type: ignore[import-untyped]

from server.config import Config
from server.portal import limits
from server.portal.switchboard import Switchboard
from server.portal.telnet import TelnetClient
from server.problem import Problem

# Version 1 of HAProxy's PROXY protocol.
PROXY_START, MAX_PROXY_LINE_BYTES = b"PROXY ", 107
_PROXY_LINE = re.compile(rb"PROXY (?:TCP[46] ([0-9A-Fa-f.:]+) |UNKNOWN)[^\r\n]*\r\n")


@implementer(IHalfCloseableProtocol)
class TelnetConnection(Protocol):
    transport: Any

    def __init__(self, sessions: Switchboard, protocol_key: str) -> None:
        self._sessions = sessions
        self._protocol_key = protocol_key
        self._first_bytes = b""
        self._proxy_wait: DelayedCall | None = None

    def connectionMade(self) -> None:
        tcp = getattr(self.transport, "transport", self.transport)  # TLS wraps it.
        tcp.setTcpNoDelay(True)
        tcp.setTcpKeepAlive(True)
        tcp.getHandle().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.KERNEL_BUFFER_BYTES)
        tcp.bufferSize = limits.READ_BYTES
        self._peer: str = self.transport.getPeer().host
        self.client = TelnetClient(self._sessions, self.transport, self._protocol_key)
        if self._sessions.addresses.is_proxy(self._peer):
            self._proxy_wait = self._sessions.clock.callLater(limits.PROXY_LINE_SECONDS, self._open)
        else:
            self._open()

    def dataReceived(self, data: bytes) -> None:
        if self._proxy_wait is None:
            self.client.data_received(data)
            return
        first = self._first_bytes = self._first_bytes + data
        may_be_proxy_line = PROXY_START.startswith(first[: len(PROXY_START)])
        if not may_be_proxy_line or b"\n" in first or len(first) > MAX_PROXY_LINE_BYTES:
            self._open()

    def readConnectionLost(self) -> None:
        if self._proxy_wait:
            self._open()
        self.client.input_ended()

    def writeConnectionLost(self) -> None:
        """Never called: this side closes both halves at once."""

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._stop_waiting()
        self.client.connection_lost()

    def _open(self) -> None:
        self._stop_waiting()
        typed, self._first_bytes, claim = self._first_bytes, b"", b""
        if header := _PROXY_LINE.match(typed):
            typed, claim = typed[header.end() :], header[1] or b""
        self.client.open(self._sessions.addresses.real(self._peer, claim.decode()))
        self.client.data_received(typed)

    def _stop_waiting(self) -> None:
        if self._proxy_wait and self._proxy_wait.active():
            self._proxy_wait.cancel()
        self._proxy_wait = None


class TelnetFactory(ServerFactory):
    noisy = False

    def __init__(self, sessions: Switchboard, protocol_key: str = "telnet") -> None:
        self._sessions = sessions
        self._protocol_key = protocol_key

    def buildProtocol(self, addr: Any) -> TelnetConnection:
        return TelnetConnection(self._sessions, self._protocol_key)


class Certificate:
    """The operator's certificate chain and key, as Twisted's TLS wants them."""

    def __init__(self, config: Config) -> None:
        if not (config.tls_certificate and config.tls_key):
            raise Problem("Telnet over TLS needs both tls_certificate and tls_key. Set both.")
        try:
            from OpenSSL import SSL
        except ImportError:
            raise Problem(
                "Telnet over TLS needs pyOpenSSL. Install the extra: elanthia-dice[tls]."
            ) from None
        chain, key = config.folder / config.tls_certificate, config.folder / config.tls_key
        self._context = SSL.Context(SSL.TLS_SERVER_METHOD)
        self._context.set_min_proto_version(SSL.TLS1_2_VERSION)
        self._context.set_passwd_cb(lambda *_: b"")  # Or OpenSSL would ask at the terminal.
        try:
            self._context.use_certificate_chain_file(str(chain))
            self._context.use_privatekey_file(str(key))
            self._context.check_privatekey()
        except SSL.Error as error:
            raise Problem(
                f"Cannot use the TLS certificate {chain} with the key {key}. They must be readable "
                f"PEM files that belong together, with no passphrase. OpenSSL says: {error}"
            ) from None

    def getContext(self) -> Any:
        return self._context
