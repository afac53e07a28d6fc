"""One log file a process, holding Twisted's, Evennia's and the standard library's messages."""

import logging
from logging.handlers import RotatingFileHandler

from server.config import handed_over

ROTATE_AT_BYTES = 10_000_000
OLD_FILES_KEPT = 5


class LogFile(RotatingFileHandler):
    def __init__(self, name: str) -> None:
        path = handed_over().folder / "logs" / f"{name}.log"
        super().__init__(
            path,
            maxBytes=ROTATE_AT_BYTES,
            backupCount=OLD_FILES_KEPT,
            encoding="utf-8",
            errors="backslashreplace",
            delay=True,
        )
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk costs a log line, and never the game."""


def start_logging(name: str) -> None:
    """Send every log message of this process to logs/<name>.log in the data folder."""
    # Imported here, since the supervisor uses LogFile and has no other need of Twisted.
    from twisted.logger import LogEvent, LogLevel, eventAsText, globalLogBeginner

    levels = {
        LogLevel.debug: logging.DEBUG,
        LogLevel.warn: logging.WARNING,
        LogLevel.error: logging.ERROR,
        LogLevel.critical: logging.CRITICAL,
    }

    def pass_on(event: LogEvent) -> None:
        level = levels.get(event.get("log_level"), logging.INFO)
        if logging.root.isEnabledFor(level):
            text = eventAsText(event, includeTimestamp=False, includeSystem=False)
            logging.root.log(level, "%s", text)

    logging.basicConfig(handlers=[LogFile(name)], level=logging.INFO, force=True)
    # Standard output stays as it is: the supervisor reads it.
    globalLogBeginner.beginLoggingTo([pass_on], redirectStandardIO=False)  # type: ignore[list-item]
