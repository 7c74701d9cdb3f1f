"""A fight: who is in it, whose turn it is, its rounds and cards, its beginning and its end."""
