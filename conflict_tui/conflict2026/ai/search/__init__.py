"""The one search that every level uses, on the fast model. Training compiles it as it does that.

A worth is the log of Israel's odds of winning, and a value is Israel's chance of it, with a
ceasefire as half a win.
"""
