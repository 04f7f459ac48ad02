"""What both games stand on: dice, read-only mappings and the Game protocol."""
