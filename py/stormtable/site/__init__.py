"""The `stormtable` command. None of this is sent to the browser."""
