"""The one way in which anything says no to a player."""


class Refusal(Exception):
    """Nothing was changed. The message is a sentence that says what to do instead.

    Commands in it stand in 'single quotes'. It never starts with the player's own words.
    """
