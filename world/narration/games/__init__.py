"""A voice for each game: a module that states the facts, and a TOML file with the colour."""
