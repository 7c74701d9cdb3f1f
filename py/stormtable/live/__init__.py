"""One table on several devices. The gamemaster's holds it, and each other one has a seat.

None of this is imported until a table is shared. `docs/live.md` has the design and the limits.
"""
