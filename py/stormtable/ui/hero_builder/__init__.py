"""The hero builder. It is apart from the views, since views of several groups are made from it."""
