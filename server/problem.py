"""The one kind of error that is meant for the operator's eyes."""


class Problem(Exception):
    """Something that the operator can put right. The message names the cause and the cure."""
