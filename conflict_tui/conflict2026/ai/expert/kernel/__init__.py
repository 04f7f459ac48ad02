"""The expert's rules and search, on a board that is a flat list of whole numbers.

Play runs these functions as they are, and training compiles the very same ones with Numba. So they
keep to what Numba knows: numbers, lists, tuples and the rows of `rows.py`, with no keyword
arguments, dictionaries or generators. A side is 0 for Israel and 1 for Iran, an order is its place
in `Tables.orders`, and a value is Israel's chance of winning, with a ceasefire as half.
"""
