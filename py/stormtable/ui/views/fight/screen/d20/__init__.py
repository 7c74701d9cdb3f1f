"""An Action Cant round on the fight screen."""
