"""The map, its prose and the wares sold on it, as data."""
