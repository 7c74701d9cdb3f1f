"""Stormtable: a table companion for the Action Cant and Torglike house rules for Torg."""
