"""The regulars: who they are, and how they choose a move. Pure, like the rules."""
