"""One frozen value for the whole table, and every move that can be made on it.

A move is a named tuple whose `apply` returns a new `Game`, or raises a `Refusal`. `core/moves.py`
lists them all, and `Journal.apply` is the only way in which a table changes. The dicts inside a
game are never changed in place.
"""
