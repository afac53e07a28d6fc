"""Django and Evennia settings."""
