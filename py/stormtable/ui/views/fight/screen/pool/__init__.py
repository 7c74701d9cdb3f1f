"""A Torglike round on the fight screen."""
