"""Dice from the operating system's cryptographic source."""

import secrets


def throw(count: int, sides: int = 6) -> tuple[int, ...]:
    return tuple(secrets.randbelow(sides) + 1 for _ in range(count))
