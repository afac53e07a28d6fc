"""Tables in two forms at once: columns for the eye, and sentences for a screen reader."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from world.text import Kind, Line


class Row(NamedTuple):
    cells: tuple[str | int, ...]
    sentence: str  # Says all that the cells and the arrow do.
    arrow: bool = False


def chart(headings: tuple[str, ...], rows: Sequence[Row]) -> list[Line]:
    """Columns of figures are set to the right."""
    every = (Row(headings, ""), *rows)
    widths = [max(len(str(row.cells[at])) for row in every) for at in range(len(headings))]
    aligned = [">" if _is_figure(cell) else "<" for cell in rows[0].cells]

    def drawn(row: Row) -> Line:
        cells = zip(row.cells, aligned, widths, strict=True)
        text = "  ".join(f"{cell:{align}{width}}" for cell, align, width in cells)
        return Line(f"{'>' if row.arrow else ' '} {text}".rstrip(), Kind.ART)

    return [*map(drawn, every), *(Line(row.sentence, Kind.SPOKEN) for row in rows)]


def seat_row(name: str, cells: tuple[str | int, ...], says: str, *, to_move: bool) -> Row:
    """A player's row, with the arrow at the one who is to move. `says` follows the name."""
    return Row((name, *cells), f"{name}{', to move,' if to_move else ''} {says}.", to_move)


def _is_figure(cell: str | int) -> bool:
    return isinstance(cell, int) or re.search(r"%|\d\.\d", cell) is not None
