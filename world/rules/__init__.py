"""The rules of dice and games. Pure: no Evennia, no Django, no clock, no output."""
