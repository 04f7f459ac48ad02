"""The fast model: the whole of the rules again, on a board that is a flat array of numbers.

Play runs these functions as they are, and training compiles the very same ones with Numba. So but
for the modules that build the tables, they keep to what Numba knows: numbers, lists, tuples and the
rows of `rows.py`, with no keyword arguments, dictionaries or generators. A side is 0 for Israel and
1 for Iran, and an order is its place in `Tables.orders`. One test holds it all to the real rules.
"""
