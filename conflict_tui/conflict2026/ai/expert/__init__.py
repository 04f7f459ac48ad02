"""The `expert` level: a value network taught by self-play, and a search on top of it.

These modules import NumPy, so the rest of the game imports them only when it needs them.
docs/expert.md explains how they fit together.
"""
