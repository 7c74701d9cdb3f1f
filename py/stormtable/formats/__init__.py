"""Text to values and back: form fields, links, saves, and other people's files."""
