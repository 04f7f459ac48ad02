"""Positions to win or to survive in one week. `tests/tools/puzzles` finds them.

`sketch.py`, `search.py` and `judge.py` load NumPy, and run in a worker.
"""
