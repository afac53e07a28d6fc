"""What the Portal tells programs about the game: MSSP for crawlers, and GMCP's Core package."""

import msgspec

from server.portal.switchboard import Switchboard

NAME = "Elanthia Dice"
GMCP_MODULES = ["Core 1", "Char 1", "Room 1", "Dice 1", "Game 1", "Comm.Channel 1"]
MSSP_VAR, MSSP_VAL = "\x01", "\x02"


def mssp(sessions: Switchboard) -> bytes:
    config = sessions.config
    facts = {
        "NAME": NAME,
        "PLAYERS": sessions.player_count(),
        "UPTIME": int(sessions.started),  # MSSP wants the time of starting.
        "PORT": config.port,
        "CODEBASE": "Evennia",
        "FAMILY": "Custom",
        "GENRE": "Fantasy",
        "GAMEPLAY": "Roleplaying",
        "LANGUAGE": "English",
        **dict.fromkeys(["ANSI", "GMCP", "MCCP", "UTF-8"], 1),
        **dict.fromkeys(["PAY TO PLAY", "PAY FOR PERKS"], 0),
    }
    if config.tls_certificate:
        facts["SSL"] = facts["TLS"] = config.tls_port
    return "".join(f"{MSSP_VAR}{name}{MSSP_VAL}{value}" for name, value in facts.items()).encode()


def gmcp_answer(message: bytes) -> bytes | None:
    """The reply to a client's GMCP message. Nothing in one is kept, or reaches the Server."""
    package = message.partition(b" ")[0].lower()
    if package == b"core.ping":
        return b"Core.Ping"
    if package == b"core.hello":
        return b"Core.Hello " + msgspec.json.encode({"name": NAME})
    if package.startswith(b"core.supports"):
        return b"Core.Supports.Set " + msgspec.json.encode(GMCP_MODULES)
    return None
