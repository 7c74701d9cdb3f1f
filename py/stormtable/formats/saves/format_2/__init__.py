"""Reads what format 2 stored: tables, backups and sharing links."""
