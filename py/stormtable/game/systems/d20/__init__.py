"""Action Cant at the table: an action from its plan to its last blow."""
