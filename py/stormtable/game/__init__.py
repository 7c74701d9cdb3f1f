"""One frozen value for the whole table, and every move that can be made on it.

A move is a named tuple whose `apply` takes a `Game` to a new one, or raises a `Refusal`.
`commands.py` lists them all, and `Journal.apply` is the only way in which a table changes.
The dicts inside a game are never changed in place.
"""
