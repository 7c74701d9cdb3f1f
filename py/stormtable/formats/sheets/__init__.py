"""Characters as text. Reading goes through `cleaning`, `tables`, `blocks` and `assembly`."""
