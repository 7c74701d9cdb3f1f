"""The scene around a fight, or without one: its notes, people, calls for rolls and task."""
