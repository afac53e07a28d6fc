"""What players type. Each command parses, then calls the world."""
