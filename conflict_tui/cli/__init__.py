"""The conflict command."""
