"""What the server process and a player's process both know. Nothing here holds their state."""
