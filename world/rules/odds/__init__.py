"""Exact odds, a module a game. They are computed from a view, so hidden dice cannot sway them."""
