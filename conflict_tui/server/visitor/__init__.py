"""What runs in a player's own process. It reaches the rest of the server only by `wire`."""
