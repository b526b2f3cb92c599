"""A game night in progress: who is here, what they are playing, and what each may see."""
