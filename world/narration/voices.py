"""Every game's voice, by the game's key."""

from typing import Any

from world.narration.games import bank, craps, goblin, odinn, shock, tart, trek
from world.narration.voice import Voice

VOICES: dict[str, Voice[Any]] = {
    "trek": trek.VOICE,
    "goblin": goblin.VOICE,
    "bank": bank.VOICE,
    "craps": craps.VOICE,
    "tart": tart.VOICE,
    "odinn": odinn.VOICE,
    "shock": shock.VOICE,
}
