"""Every chart of a table, by topic, drawn from the rules' data. `contents` puts them in order."""
