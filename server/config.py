"""The operator's settings, and where things lie in a data folder."""

import os
import secrets
from pathlib import Path

import msgspec
from msgspec import Struct

HANDOVER = "ELANTHIA_RESOLVED_CONFIG"


class Config(Struct, frozen=True, kw_only=True):
    data: str
    port: int = 4000
    listen: str = "127.0.0.1"
    database_url: str = ""
    turn_seconds: float = 90
    regular_seconds: float = 2
    lobby_seconds: float = 600
    offer_seconds: float = 120
    wager_hours: float = 24
    starting_coins: int = 1000
    signups_per_hour: int = 20
    connections_per_address: int = 30
    commands_per_second: float = 20
    login_seconds: float = 300
    tls_certificate: str = ""
    tls_key: str = ""
    trusted_proxies: tuple[str, ...] = ()
    web_origins: tuple[str, ...] = ()
    backups_kept: int = 7
    staff_python: bool = False

    @property
    def folder(self) -> Path:
        return Path(self.data)

    @property
    def web_port(self) -> int:
        return self.port + 1

    @property
    def tls_port(self) -> int:
        return self.port + 2


def hand_over(config: Config) -> None:
    """Make these the settings of this process and of those that it starts."""
    os.environ[HANDOVER] = msgspec.json.encode(config).decode()


def handed_over() -> Config:
    return msgspec.json.decode(os.environ[HANDOVER], type=Config)


def set_up_folder(config: Config) -> None:
    """Make whatever the data folder lacks. From here on, new files are for their owner only."""
    os.umask(0o077)
    (config.folder / "logs").mkdir(parents=True, exist_ok=True)
    config.folder.chmod(0o700)
    write_if_missing(config.folder / "secret.key", secrets.token_urlsafe(48) + "\n")


def write_if_missing(path: Path, text: str) -> None:
    """Write a file whole or not at all, so that an interrupted first run leaves no stump."""
    if path.exists():
        return
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
