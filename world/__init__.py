"""The game itself. See docs/architecture.md for the layers."""
