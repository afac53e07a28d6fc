"""The people, places and things of the world, as thin Evennia typeclasses."""
