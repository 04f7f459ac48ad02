"""What a board is worth: to a trained network, or to an estimate that needs no training."""
