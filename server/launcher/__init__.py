"""The `elanthia` command. Django and Evennia are imported only by the commands that use them."""
