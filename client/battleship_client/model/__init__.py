"""Games as the player knows them, and the move being put together. No screen, no socket."""
