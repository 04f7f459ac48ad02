"""What a board is worth to a trained network."""
