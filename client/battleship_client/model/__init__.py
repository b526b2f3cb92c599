"""A game as the player knows it, and the move being put together. No screen, no socket."""
