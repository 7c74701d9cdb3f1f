"""The shared table: the gamemaster's list of seats, and the table as a seat sees it."""
