"""The rules of both systems: standard library only, no I/O and no randomness."""
