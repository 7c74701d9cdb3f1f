"""The actions and blows of the table itself, as opposed to those of a link."""
