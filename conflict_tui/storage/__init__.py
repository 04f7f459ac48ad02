"""What a player keeps: saves, the Service Record and settings, together in a `Profile`."""
