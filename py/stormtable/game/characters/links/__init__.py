"""Keeping one character in step across tables that send each other links."""
