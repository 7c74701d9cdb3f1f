"""Saved tables and backups, with the migrations of earlier formats."""
