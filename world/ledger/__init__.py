"""Double-entry accounts and transfers. It knows coins and nothing of games."""
