"""Where the code is, and where the data goes."""

import os
from pathlib import Path

CODE = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (CODE / "elanthia").is_file() and (CODE / "pyproject.toml").is_file()


def data_folder(chosen: Path | None) -> Path:
    if chosen:
        return chosen.expanduser().resolve()
    if IN_CHECKOUT:
        return CODE / "data"
    from platformdirs import user_data_path

    return user_data_path("elanthia")


def environment_with_code() -> dict[str, str]:
    """This process's environment, for a Python that must import the game from any folder."""
    if not IN_CHECKOUT:
        return dict(os.environ)
    paths = dict.fromkeys([str(CODE), *os.environ.get("PYTHONPATH", "").split(os.pathsep)])
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
