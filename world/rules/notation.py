"""Dice notation such as "4d6kh3 + 1 >= 12 for the pot"."""

import operator
import re
from collections.abc import Callable

from msgspec import Struct

from world.rules import dice
from world.rules.amounts import read_whole
from world.rules.refusal import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
MOST_TERMS = 20
LARGEST_NUMBER = 1_000_000

_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
}
_OTHER_SPELLINGS = {"=": "==", "=<": "<=", "=>": ">=", "<>": "!="}

_FLAGS = re.IGNORECASE | re.ASCII
_START = re.compile(r"\s*+[-+]?(\d++\s*+[-+]\s*+)*+([\d.,]++ ?)?d([-\d%]|(?<=\dd)\b)", _FLAGS)
_TERM = re.compile(
    r"\s*+(?P<sign>[-+]?)\s*+(?:(?:(?P<count>\d++) ?)?d(?P<sides>\d++|%)"
    r"(?: ?(?P<select>kh|kl|k|dh|dl)(?P<selected>\d*+)(?![a-z]))?|(?P<number>\d++))",
    _FLAGS,
)
_TEST = re.compile(r"\s*+(<=|>=|==|!=|=<|=>|<>|[<>=])\s*+(-?)(\d++)", _FLAGS)
# What follows the dice is a remark only if nobody could have meant it as part of the sum.
_REMARK = re.compile(
    r"(?:\s*+[,:;#-]\s++|\s++#?)(?![-+*/<>=!.\d]|[dx] ?[\d%])(\S.*)|\s*+", _FLAGS | re.DOTALL
)
_HOW_MANY = f"You can throw 1 to {MOST_DICE} dice at once."
_HOW = "Write dice like 2d6, d20+3, 1d6+1d4, 4d6kh3, d% or 2d6 <= 9, with any remark after them."


class Group(Struct, frozen=True):
    """Dice of one kind, of which the highest or the lowest `keep` count."""

    sign: int
    count: int
    sides: int
    keep: int
    highest: bool

    @property
    def text(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{'-' if self.sign < 0 else '+'}{self.count}d{self.sides}{kept}"


class Rolled(Struct, frozen=True):
    dice: tuple[int, ...]  # All of them, in the order thrown.
    dropped: tuple[int, ...]  # The faces among `dice` that do not count.
    total: int
    passed: bool | None  # None without a test.


class Notation(Struct, frozen=True):
    groups: tuple[Group, ...]
    modifier: int
    test: tuple[str, int] | None
    remark: str

    @property
    def text(self) -> str:
        """The standard spelling, without the remark."""
        groups = "".join(group.text for group in self.groups)
        if self.groups[0].sign < 0:  # A roll cannot begin with a minus.
            total = (
                f"{self.modifier}{groups}" if self.modifier >= 0 else f"0{groups}{self.modifier}"
            )
        else:
            total = groups[1:] + (f"{self.modifier:+}" if self.modifier else "")
        return f"{total} {self.test[0]} {self.test[1]}" if self.test else total

    def roll(self, throw: Callable[[int, int], tuple[int, ...]] = dice.throw) -> Rolled:
        thrown: list[int] = []
        dropped: list[int] = []
        total = self.modifier
        for group in self.groups:
            faces = throw(group.count, group.sides)
            ranked = sorted(faces, reverse=group.highest)
            thrown += faces
            dropped += ranked[group.keep :]
            total += group.sign * sum(ranked[: group.keep])
        passed = _COMPARISONS[self.test[0]](total, self.test[1]) if self.test else None
        return Rolled(tuple(thrown), tuple(dropped), total, passed)


def looks_like_notation(text: str) -> bool:
    """Whether the text is an attempt at notation, good or bad, and not the name of some dice."""
    return _START.match(text) is not None


def parse(text: str) -> Notation:
    """
    >>> notation = parse("4D6k3 + 1>=12 for the Pot")
    >>> notation.text, notation.remark
    ('4d6kh3+1 >= 12', 'for the Pot')
    """
    terms, done = _read_terms(text)
    groups = tuple(_group(term) for term in terms if term["sides"])
    test = _TEST.match(text, done)
    remark = _REMARK.fullmatch(text, test.end() if test else done)
    if not groups or remark is None:
        raise Refusal(f"Those dice cannot be read. {_HOW}")
    if text.lstrip().startswith("-") or sum(group.count for group in groups) > MOST_DICE:
        raise Refusal(_HOW_MANY)
    modifier = sum(_signed(term["sign"], term["number"]) for term in terms if term["number"])
    return Notation(
        groups,
        _bounded(modifier),
        (_OTHER_SPELLINGS.get(test[1], test[1]), _signed(test[2], test[3])) if test else None,
        (remark[1] or "").strip(),
    )


def _read_terms(text: str) -> tuple[list[re.Match[str]], int]:
    terms: list[re.Match[str]] = []
    done = 0
    while (term := _TERM.match(text, done)) and (term["sign"] or not terms):
        terms.append(term)
        done = term.end()
        if len(terms) > MOST_TERMS:
            raise Refusal(f"A roll can add up at most {MOST_TERMS} parts.")
    return terms, done


def _group(term: re.Match[str]) -> Group:
    count = read_whole(term["count"] or "1") or 0
    sides = 100 if term["sides"] == "%" else read_whole(term["sides"]) or 0
    if not 1 <= count <= MOST_DICE:
        raise Refusal(_HOW_MANY)
    if not 1 <= sides <= MOST_SIDES:
        raise Refusal(f"A die can have 1 to {MOST_SIDES} sides.")
    select = (term["select"] or "").lower()
    selected = read_whole(term["selected"] or "1") or 0
    keep = count if not select else count - selected if select[0] == "d" else selected
    if not 1 <= keep <= count:
        raise Refusal(f"You can keep 1 to {count} of those dice, as in 4d6kh3.")
    highest = keep == count or select not in ("kl", "dh")
    return Group(-1 if term["sign"] == "-" else 1, count, sides, keep, highest)


def _signed(sign: str, digits: str) -> int:
    number = _bounded(read_whole(digits) or 0)
    return -number if sign == "-" else number


def _bounded(number: int) -> int:
    if abs(number) > LARGEST_NUMBER:
        raise Refusal(f"The numbers in a roll can be at most {LARGEST_NUMBER:,}.")
    return number
