"""The two rule systems at the table, and what their actions have in common."""
