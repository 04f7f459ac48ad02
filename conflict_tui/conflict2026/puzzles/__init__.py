"""One week in which to reach a path's goal, or to hold the enemy off it. `finder.py` sets them."""
