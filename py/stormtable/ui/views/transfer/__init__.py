"""What comes in and goes out: imports, exports, links and backups."""
