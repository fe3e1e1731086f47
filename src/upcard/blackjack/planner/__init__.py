"""Which table to play, and what to bet there, for a player's own money."""
