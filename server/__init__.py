"""Running the game: the launcher, the settings and Evennia's two processes."""
