"""The review of a game: each week's chances, and the decisions that cost the most.

`run.py` leads it. Only `weeks.py` and `mistakes.py` load NumPy, and they run in a worker.
"""
