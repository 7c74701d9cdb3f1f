"""What lasts beyond a fight: adventures, the clock, the place and the bestiary."""
