"""Players, matches and wagers, stored in plain Django models."""
