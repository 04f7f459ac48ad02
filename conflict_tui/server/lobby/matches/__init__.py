"""Shared matches, as the server process holds them."""
