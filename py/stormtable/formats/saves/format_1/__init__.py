"""Reads what format 1 stored: tables, backups and sharing links."""
