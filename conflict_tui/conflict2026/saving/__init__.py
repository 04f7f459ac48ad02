"""Reads and checks scenarios, and describes saves and records to `storage`."""
