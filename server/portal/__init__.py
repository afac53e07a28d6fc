"""The Portal: the process that holds the players' connections while the Server comes and goes."""
