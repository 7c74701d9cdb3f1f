"""The Drama Deck."""
