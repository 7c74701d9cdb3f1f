"""Adventures as Markdown files. `reading.read` and `writing.write` are the way in and out."""
