"""Starts and restricts the other processes: the fork server, each player's, and the workers."""
