"""The table between fights: its characters, log, cosms and settings."""
