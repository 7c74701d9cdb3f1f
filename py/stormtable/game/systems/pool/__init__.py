"""Torglike at the table: a pool from its plan to its last blow."""
