"""Finds, reads, checks and writes TOML files, whatever they hold."""
