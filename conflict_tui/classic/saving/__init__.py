"""Reads boards, and describes saves and records to `storage`."""
