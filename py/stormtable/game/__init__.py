"""One frozen value for the whole table, and the moves on it.

A move is a function from a `Game` to a `Game`. It raises a `Refusal` or says in the log what
it did. Dice and ids are handed in. The dicts inside a game are never changed in place.
"""
