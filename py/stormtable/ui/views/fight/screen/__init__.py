"""`#fight`: the whole fight on one screen. `view.py` puts the parts together."""
