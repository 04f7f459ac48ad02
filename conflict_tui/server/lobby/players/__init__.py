"""The people of a server: their names, keys, bans and ratings."""
