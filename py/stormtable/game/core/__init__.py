"""The state of a table, the commands that change it, and the journal that can undo them."""
