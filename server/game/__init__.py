"""The Server process: sessions, input, output and the clock's heartbeat."""
