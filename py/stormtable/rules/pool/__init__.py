"""Torglike: Possibility points on pools of d10s."""
