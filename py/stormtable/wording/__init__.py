"""The game in English: its events, and the rolls that menus and forms describe."""
