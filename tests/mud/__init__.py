"""The whole Server, in process. Importing this package sets Django up."""

from tests.mud import environment  # noqa: F401
