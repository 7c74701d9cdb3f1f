"""A Torglike round: all declare, all roll, and the sets resolve from the widest down."""
