"""Reading the operator's settings: a flag beats a variable, which beats elanthia.toml."""

import difflib
import json
import os
import textwrap
import tomllib
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from server.config import HANDOVER, Config
from server.launcher.keys import KEYS
from server.launcher.values import POSTGRES_SCHEMES
from server.problem import Problem

SETTINGS_FILE = "elanthia.toml"
PREFIX = "ELANTHIA_"
_OTHER_VARIABLES = (HANDOVER, "ELANTHIA_DATA", "ELANTHIA_PYTHON", "ELANTHIA_TEST_")


class Sources(NamedTuple):
    """Where one game's settings come from. A reload reads them again."""

    folder: Path
    flags: Mapping[str, str | None]

    def read(self) -> Config:
        chosen = dict(_from_file(self.folder / SETTINGS_FILE))
        for key in KEYS:
            variable = PREFIX + key.upper()
            if (flag := self.flags.get(key)) is not None:
                chosen[key] = _checked(key, flag, f"--{key}", is_text=True)
            elif variable in os.environ:
                chosen[key] = _checked(key, os.environ[variable], variable, is_text=True)
        if chosen.get("listen") == "localhost":
            chosen["listen"] = "127.0.0.1"
        config = msgspec.convert({**chosen, "data": str(self.folder)}, Config)
        if config.database_url.startswith(POSTGRES_SCHEMES) and not find_spec("psycopg"):
            raise Problem("PostgreSQL needs psycopg. Install the extra: elanthia-dice[postgres].")
        return config


def stray_variables() -> Iterator[str]:
    """A warning for each variable that looks like one of ours and is not."""
    for name in sorted(os.environ):
        key = name.removeprefix(PREFIX).lower()
        if name.startswith(PREFIX) and key not in KEYS and not name.startswith(_OTHER_VARIABLES):
            yield f"Ignoring {name}: there is no setting '{key}'. {_suggestion(key)}"


def commented_defaults() -> str:
    """The elanthia.toml of a new data folder."""
    defaults = Config(data="")
    parts = [
        "# Settings of Elanthia Dice. Each is shown at its default: remove the # to change it,\n"
        "# then run 'elanthia reload'. ELANTHIA_<KEY> in the environment overrides a key.\n"
    ]
    for name, key in KEYS.items():
        restart = " A change needs a stop and a start." if key.needs_restart else ""
        about = f"{key.meaning} It must be {key.kind.allowed}.{restart}"
        comment = textwrap.fill(about, 88, initial_indent="# ", subsequent_indent="# ")
        parts.append(f"{comment}\n# {name} = {json.dumps(getattr(defaults, name))}\n")
    return "\n".join(parts)


def _from_file(path: Path) -> Iterator[tuple[str, Any]]:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return
    except UnicodeDecodeError:
        raise Problem(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise Problem(f"{path} is not valid TOML: {error}.{_key_at(path, error)}") from None
    for key, value in table.items():
        if key not in KEYS:
            raise Problem(f"{path} has '{key}', which is not a setting. {_suggestion(key)}")
        yield key, _checked(key, value, str(path), is_text=False)


def _key_at(path: Path, error: tomllib.TOMLDecodeError) -> str:
    """Name the key on the faulty line. The line itself might hold a password."""
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        key = line.partition("=")[0].strip()
        if f"line {number}," in str(error) and key in KEYS:
            return f" {key} must be set once, to {KEYS[key].kind.allowed}. Text needs quotes."
    return ""


def _checked(key: str, given: Any, source: str, *, is_text: bool) -> Any:
    kind = KEYS[key].kind
    try:
        value = kind.from_text(given) if is_text else given
        if kind.accepts(value):
            return value
    except ValueError:
        pass
    shown = "" if KEYS[key].secret else f", not {json.dumps(given, default=str):.60}"
    raise Problem(f"Bad setting in {source}: {key} must be {kind.allowed}{shown}.")


def _suggestion(key: str) -> str:
    if close := difflib.get_close_matches(key.lower(), KEYS, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"The settings are {', '.join(KEYS)}."
